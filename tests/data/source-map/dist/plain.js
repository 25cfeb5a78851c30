(() => {
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __esm = (fn, res, err) => function __init() {
    if (err) throw err[0];
    try {
      return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
    } catch (e) {
      throw err = [e], e;
    }
  };
  var __commonJS = (cb, mod) => function __require() {
    try {
      return mod || (0, cb[__getOwnPropNames(cb)[0]])((mod = { exports: {} }).exports, mod), mod.exports;
    } catch (e) {
      throw mod = 0, e;
    }
  };

  // node_modules/tiny-hash/index.js
  function hashText(text) {
    let hash = 0;
    for (let i = 0; i < text.length; i++)
      hash = (hash * 31 + text.charCodeAt(i)) % 1000003;
    return hash;
  }
  var init_tiny_hash = __esm({
    "node_modules/tiny-hash/index.js"() {
    }
  });

  // src/primes.js
  function countPrimes(limit) {
    let count = 0;
    for (let n = 2; n < limit; n++) {
      let divisor = 2;
      while (divisor * divisor <= n && n % divisor !== 0)
        divisor++;
      if (divisor * divisor > n)
        count++;
    }
    return count;
  }
  var greeting, sumRoots;
  var init_primes = __esm({
    "src/primes.js"() {
      greeting = "\u03C0\u{1F600}";
      sumRoots = (limit) => {
        let sum = 0;
        for (let n = 0; n < limit; n++)
          sum += Math.sqrt(n);
        return sum;
      };
    }
  });

  // src/main.js
  var require_main = __commonJS({
    "src/main.js"() {
      init_tiny_hash();
      init_primes();
      var Grid = class {
        constructor(size) {
          this.cells = [];
          for (let i = 0; i < size; i++)
            this.cells.push(i % 7);
        }
        get total() {
          let total = 0;
          for (const cell of this.cells)
            total += cell;
          return total;
        }
        smooth() {
          for (let i = 1; i < this.cells.length; i++)
            this.cells[i] = (this.cells[i] + this.cells[i - 1]) % 7;
        }
      };
      var grid = new Grid(3e5);
      grid.smooth();
      var sums = [5e5].map(function(limit) {
        let sum = 0;
        while (limit-- > 0)
          sum += limit % 3;
        return sum;
      });
      console.log(
        greeting,
        countPrimes(4e5),
        sumRoots(5e5),
        grid.total,
        sums,
        hashText(greeting.repeat(2e5))
      );
    }
  });
  require_main();
})();
//# sourceMappingURL=plain.js.map
