/* SPDX-License-Identifier: GPL-3.0-or-later */
/* global words, Pane, ROW, showTooltip, hideTooltip */
/* exported Graph */

// The zoom, the scrolling and the selection of one graph. Its canvases are only as tall as what is
// seen, and stay in place while an empty element as tall as all rows scrolls behind them.

const PLATEAU_SHARE = 0.01; // A box's self weight is a plateau from this share of the view.
const PAGE_CHROME = 200; // About the height of the text above and below a graph, in pixels.
const MIN_ROWS = 12;

class Graph {
  /** @param {HTMLElement} section @param {Tree} tree */
  constructor(section, tree) {
    this.tree = tree;
    this.part = (name) => section.querySelector(`.${name}`);
    this.scroller = this.part("scroller");
    this.panes = (tree.graph.split ? tree.sides : [tree.weights]).map((side) => new Pane(tree, side));
    this.selected = this.hovered = -1;
    this.height = this.rows = 0;
    this.far = false; // Whether it is far off screen, so that its canvases can be empty.
    this.range = tree.graph.zoom || null;
    this.zoomed = this.range ? tree.boxAround(...this.range) : 0;

    this.panes.forEach((pane, side) => this.connect(pane, side));
    this.scroller.addEventListener("scroll", () => this.paint());
    this.part("reset").addEventListener("click", () => {
      this.zoom(0);
      this.panes[0].canvas.focus({ preventScroll: true });
    });
  }

  /** @param {Pane} pane @param {number} side */
  connect(pane, side) {
    const { canvas } = pane;
    const { graph } = this.tree;
    const pick = (event) => pane.pick(event.offsetX, event.offsetY);
    const sideName = graph.split ? [[words.before, words.after][side]] : [];
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", [words.graph, graph.title, ...sideName].join(" · "));
    canvas.setAttribute("aria-description", words.keys);
    canvas.addEventListener("mousemove", (event) => this.hover(pane, pick(event), event));
    canvas.addEventListener("mouseleave", () => this.hover(pane, -1));
    canvas.addEventListener("wheel", () => this.hover(pane, -1), { passive: true });
    canvas.addEventListener("blur", hideTooltip);
    canvas.addEventListener("click", (event) => {
      const id = pick(event);
      if (id < 0) return;
      this.zoom(id);
      // Without a pointer that hovers, a tap is the only way to the figures.
      if (event.pointerType === "touch") showTooltip(this.tree, id, event.clientX, event.clientY);
    });
    canvas.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.altKey && !event.metaKey && this.press(pane, event.key)) {
        event.preventDefault();
      }
    });
    this.part("panes").append(canvas);
  }

  /** @param {Pane} pane @param {number} id @param {MouseEvent} [event] */
  hover(pane, id, event) {
    if (id >= 0) showTooltip(this.tree, id, event.clientX, event.clientY);
    else hideTooltip();
    pane.canvas.style.cursor = id >= 0 ? "pointer" : "";
    if (id === this.hovered) return;
    this.hovered = id;
    this.paint();
  }

  /** @param {number} id The root resets the zoom. */
  zoom(id) {
    this.zoomed = id;
    this.range = null;
    this.hovered = -1;
    if (id > 0) this.selected = id;
    hideTooltip();
    this.layOut(true);
  }

  /** Fits the zoom into the canvases. */
  scaleAxes() {
    const { graph } = this.tree;
    for (const pane of this.panes) {
      const { x, width } = pane.weights;
      [pane.from, pane.to] = this.range && !graph.split ? this.range
        : [x[this.zoomed], x[this.zoomed] + width[this.zoomed]];
    }
    const longest = Math.max(...this.panes.map((pane) => pane.to - pane.from));
    for (const pane of this.panes) {
      const span = graph.oneScale ? longest : pane.to - pane.from;
      pane.scale = span > 0 ? pane.canvas.getBoundingClientRect().width / span : 0;
    }
  }

  /** @returns {number} The rows that have anything to see. */
  countRows() {
    let id = this.tree.count - 1;
    while (id > 0 && !this.shows(id)) id--;
    return this.tree.depth[id] + 1;
  }

  /** @param {number} id */
  shows(id) {
    return this.panes.some((pane) => pane.shows(id));
  }

  /** @param {boolean} home Whether to scroll to the plateaus. */
  layOut(home) {
    const scroll = this.scroll;
    const zoomed = this.zoomed > 0 || this.range !== null;
    this.part("reset").disabled = !zoomed;
    this.part("zoom").textContent = zoomed ? this.tree.title(this.zoomed) : "";
    // A narrow graph of a report gets the whole width while it is zoomed.
    this.part("panes").style.width = `max(${zoomed ? 100 : this.tree.graph.width * 100}%, 1px)`;
    this.scaleAxes();
    this.rows = this.countRows();
    // Zooming never makes the graph lower, which would move it under the pointer.
    const most = Math.max(Math.floor((innerHeight - PAGE_CHROME) / ROW), MIN_ROWS) * ROW;
    this.height = Math.min(Math.max(this.height, this.rows * ROW), most);
    this.scroller.style.height = `${this.height}px`;
    this.part("rows").style.height = `${Math.max(this.rows * ROW, this.height)}px`;
    for (const pane of this.panes) {
      pane.height = this.height;
      pane.canvas.style.height = `${this.height}px`;
    }
    this.scaleAxes(); // A scrollbar may have come or gone.
    this.scroll = home ? this.findHome() : scroll;
    this.paint();
  }

  get maxScroll() {
    return Math.max(this.rows * ROW - this.height, 0);
  }

  /** Pixels from the root's edge. */
  get scroll() {
    const top = Math.min(Math.max(this.scroller.scrollTop, 0), this.maxScroll);
    return this.tree.graph.topDown ? top : this.maxScroll - top;
  }

  set scroll(pixels) {
    this.scroller.scrollTop = this.tree.graph.topDown ? pixels : this.maxScroll - pixels;
  }

  /** Per row, the running sum of the plateaus in view, or only of those that `changed`. */
  sumPlateaus(changed) {
    const { tree } = this;
    const sums = new Float64Array(this.rows + 1);
    for (const pane of this.panes) {
      const { width } = pane.weights;
      const own = Float64Array.from(width);
      for (let id = 1; id < tree.count; id++) own[tree.parent[id]] -= width[id];
      for (let id = 1; id < tree.rowStart[this.rows]; id++) {
        if (own[id] < PLATEAU_SHARE * (pane.to - pane.from)) continue;
        const seen = Math.min(own[id], pane.locate(id).width / pane.scale);
        const holdsZoom = tree.depth[id] < tree.depth[this.zoomed];
        if (seen >= PLATEAU_SHARE * (pane.to - pane.from) && !holdsZoom &&
          (!changed || tree.boxes.selfChanged[id])) {
          sums[tree.depth[id] + 1] += seen;
        }
      }
    }
    for (let row = 0; row < this.rows; row++) sums[row + 1] += sums[row];
    return sums;
  }

  /** The least scrolling that shows nearly as much of the plateaus as any does. */
  findHome() {
    const { graph, depth } = this.tree;
    if (this.maxScroll === 0) return 0;
    const shown = this.height / ROW - 1;
    const lowest = Math.max(depth[this.zoomed] - 2, 0);
    if (graph.inverted) return lowest * ROW;
    let sums = this.sumPlateaus(Boolean(graph.files));
    if (sums[this.rows] === 0) sums = this.sumPlateaus(false);
    const inView = (row) => sums[Math.min(row + shown, this.rows)] - sums[row];
    let best = 0;
    for (let row = lowest; row < this.rows; row++) best = Math.max(best, inView(row));
    let first = lowest;
    while (inView(first) < 0.95 * best) first++;
    return first * ROW;
  }

  paint() {
    const { scroll } = this;
    const top = this.scroller.scrollTop;
    this.part("frame").classList.toggle("above", top >= 1);
    this.part("frame").classList.toggle("below", top <= this.maxScroll - 1);
    for (const pane of this.panes) {
      pane.scroll = scroll;
      if (this.far) pane.canvas.width = pane.canvas.height = 0;
      else pane.paint([this.hovered, this.selected]);
    }
  }

  /** Selects a box and brings it into view, zooming if it must. @param {number} id */
  reveal(id) {
    if (!this.shows(id)) this.zoom(0);
    if (!this.shows(id)) this.zoom(this.tree.parent[id]);
    this.selected = id;
    const offset = this.tree.depth[id] * ROW;
    this.scroll = Math.max(Math.min(this.scroll, offset - ROW), offset + 2 * ROW - this.height);
    this.paint();
  }

  /** Reveals a box, and shows and speaks its tooltip. @param {number} id @param {Pane} [pane] */
  announce(id, pane) {
    this.reveal(id);
    const shown = pane || this.panes.find((other) => other.shows(id)) || this.panes[0];
    const box = shown.locate(id);
    const outside = shown.canvas.getBoundingClientRect().top + box.y;
    const covered = document.querySelector("header").offsetHeight + ROW;
    scrollBy(0, Math.min(outside - covered, 0) + Math.max(outside + 2 * ROW - innerHeight, 0));
    const { left, top } = shown.canvas.getBoundingClientRect();
    showTooltip(this.tree, id, left + box.x, top + box.y + ROW / 2);
    document.getElementById("spoken").textContent = document.getElementById("tooltip").innerText;
  }

  /** The box that an arrow key leads to, or -1. @param {Pane} pane @param {string} key */
  findNeighbour(pane, key) {
    const { tree, selected } = this;
    if (selected < 0 || !pane.shows(selected)) {
      const row = Math.max(Math.ceil(this.scroll / ROW), tree.depth[this.zoomed]);
      return tree.widest((id) => pane.shows(id), tree.rowStart[row], tree.rowStart[row + 1]);
    }
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const step = key === "ArrowLeft" ? -1 : 1;
      let id = selected + step;
      while (tree.depth[id] === tree.depth[selected] && !pane.shows(id)) id += step;
      return tree.depth[id] === tree.depth[selected] ? id : -1;
    }
    if ((key === "ArrowUp") === Boolean(tree.graph.topDown)) return tree.parent[selected];
    const first = tree.firstChild[selected];
    return tree.widest((id) => pane.shows(id), first, first + tree.boxes.children[selected]);
  }

  /** @param {Pane} pane @param {string} key @returns {boolean} Whether the key was ours. */
  press(pane, key) {
    if (key.startsWith("Arrow")) {
      const id = this.findNeighbour(pane, key);
      if (id >= 0) this.announce(id, pane);
    } else if ((key === "Enter" || key === " ") && this.selected >= 0) {
      this.zoom(this.selected);
      this.announce(this.selected, pane);
    } else if (key === "Escape") {
      this.selected = -1;
      this.zoom(0);
    } else {
      return false;
    }
    return true;
  }
}
