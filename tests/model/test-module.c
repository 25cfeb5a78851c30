/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-module.h"

#define OWN PLATEAU_MODULE_OWN
#define DEPENDENCY PLATEAU_MODULE_DEPENDENCY
#define RUNTIME PLATEAU_MODULE_RUNTIME

static void
expect (const char *name,
        const char *file,
        const char *library,
        const char *module,
        PlateauModuleKind kind)
{
  g_autoptr (GString) found = g_string_new ("stale");
  PlateauModuleKind found_kind;

  g_assert_true (plateau_module_derive (name, file, library, found, &found_kind));
  g_assert_cmpstr (found->str, ==, module);
  g_assert_cmpint (found_kind, ==, kind);
}

static void
test_python (void)
{
  expect ("main", "etl.py", "", "etl.py", OWN);
  expect ("main", "/srv/shop/py/etl.py", "", "etl.py", OWN);
  expect ("main", "/srv/shop/orders/__init__.py", "", "orders", OWN);
  expect ("f", "/srv/lib/python_tools/x.py", "", "lib/python_tools", PLATEAU_MODULE_LOCAL);
  expect ("main", "/home/me/src/demos/job.py", "", "job.py", OWN);
  expect ("main", "/home/me/shop/src/cart/job.py", "", "src/cart", OWN);
  expect ("<module>", "opcode.py", "", "python", RUNTIME);
  expect ("where", "certifi/core.py", "", "certifi", DEPENDENCY);
  expect ("__init__", "<string>", "", "python", RUNTIME);
  expect ("__init__", "", "", "", OWN);
  expect ("py::main:/srv/job.py", "", "/tmp/perf-7.map", "job.py", OWN);
  expect ("py::loads:/usr/lib/python3.12/json/__init__.py", "", "", "python", RUNTIME);
  expect ("_PyEval_EvalFrameDefault", "", "", "python", RUNTIME);
  expect ("scan", "", "/usr/lib/python3.11/lib-dynload/_json.cpython-311.so", "python", RUNTIME);
  expect ("ratio", "difflib.py", "", "python", RUNTIME);
  expect ("findall", "re/__init__.py", "", "python", RUNTIME);
  expect ("ratio", "/usr/lib/python3.11/difflib.py", "", "python", RUNTIME);
  expect ("dumps", "C:\\Python312\\Lib\\json\\__init__.py", "", "python", RUNTIME);
  expect ("_load", "<frozen importlib._bootstrap>", "", "python", RUNTIME);
  expect ("get", "/usr/lib/python3.11/site-packages/requests/api.py", "", "requests", DEPENDENCY);
}

static void
test_ruby (void)
{
  expect ("Ranker#score", "app/services/ranker.rb", "", "app", OWN);
  expect ("Record.find", "lib/trellis/record.rb", "", "lib/trellis", PLATEAU_MODULE_LOCAL);
  expect ("Rack::Utils.escape", "gem:rack-2.2.22:lib/rack/utils.rb", "", "rack", DEPENDENCY);
  expect ("Kernel#sleep", "<cfunc>", "", "ruby", RUNTIME);
  expect ("PostsController#index", "", "", "PostsController", OWN);
  expect ("SQLite3::Statement#step", "", "", "SQLite3", DEPENDENCY);
  expect ("block in Rack::Runtime#call", "", "", "Rack", DEPENDENCY);
  expect ("ERB::Util.html_escape", "", "", "ruby", RUNTIME);
  expect ("Post::GeneratedAttributeMethods#body", "", "", "ActiveRecord", DEPENDENCY);
  expect ("Post#body", "(eval at /x/gems/sequel-5.1.0/lib/a.rb:3)", "", "sequel", DEPENDENCY);
  expect ("Post#body", "(eval)", "", "ruby", RUNTIME);
  expect ("Vernier.profile", "/opt/vernier/lib/vernier.rb", "", "vernier", DEPENDENCY);
  expect ("patch", "/srv/shop/config/initializers/a.rb", "", "config", OWN);
  expect ("(sweeping)", "", "", "runtime", RUNTIME);
}

static void
test_erlang_and_elixir (void)
{
  expect ("shop:-cart/1-lc$^0/1-0-/1", "", "", "shop", OWN);
  expect ("lists:split_1/5", "", "", "erlang", RUNTIME);
  expect ("Elixir.Enum:map/2", "", "", "elixir", RUNTIME);
  expect ("Elixir.Jason.Encode:value/3", "", "", "Jason", DEPENDENCY);
  expect ("<0.82.0>", "", "", "", OWN);
}

static void
test_native (void)
{
  expect ("tree_insert", "", "/opt/indexer", "indexer", OWN);
  expect ("write", "", "/lib/libc.so.6", "libc", RUNTIME);
  expect ("call_init", "dl-init.c", "", "libc", RUNTIME);
  expect ("strdup", "strdup.c", "", "libc", RUNTIME);
  expect ("push_back", "stl_vector.h", "", "std", RUNTIME);
  expect ("allocate", "new_allocator.h", "", "std", RUNTIME);
  expect ("strdup", "compat/strdup.c", "", "compat", OWN);
  expect ("do_lookup_x", "./elf/./elf/dl-lookup.c", "", "libc", RUNTIME);
  expect ("parse", "./elf/parse.c", "", "elf", OWN);
  expect ("inflate", "", "libz.so.1", "libz", DEPENDENCY);
  expect ("vfs_write", "", "[kernel.kallsyms]", "kernel", PLATEAU_MODULE_KERNEL);
  expect ("ext4_read", "", "[ext4]", "kernel", PLATEAU_MODULE_KERNEL);
  expect ("ext4_read", "", "/lib/modules/ext4.ko.xz", "kernel", PLATEAU_MODULE_KERNEL);
  expect ("run", "", "[anon:v8]", "[anon:v8]", PLATEAU_MODULE_OWN);
  expect ("void std::sort<int*>(int*, int*)", "", "router", "std", RUNTIME);
  expect ("__strcmp_avx2", "", "", "libc", RUNTIME);
  expect ("_IO_file_sync@@GLIBC_2.2.5", "", "", "libc", RUNTIME);
  expect ("tree_insert.part.0", "", "", "", OWN);
}

static void
test_symbols (void)
{
  expect ("search::rank", "", "/opt/index", "index", OWN);
  expect ("Handler::run", "", "/opt/index", "index", OWN);
  expect ("score<std::string>", "", "/opt/index", "index", OWN);
  expect ("sort<int*, main()::<lambda()> >", "", "/opt/index", "std", RUNTIME);
  expect ("__unguarded_partition<int*>", "", "/opt/index", "std", RUNTIME);
  expect ("_M_run", "", "/opt/index", "std", RUNTIME);
  expect ("deflate@plt", "", "/opt/index", "plt", RUNTIME);
  expect ("unlink_chunk.constprop.0", "", "", "libc", RUNTIME);
  expect ("__helper", "", "/opt/index", "index", OWN);
  expect ("__sigsetjmp", "", "", "system", RUNTIME);
  expect ("System.Threading.Thread.Join", "", "", "dotnet", RUNTIME);
  expect ("Interop+Sys.Read", "", "System.Private.CoreLib", "dotnet", RUNTIME);
  expect ("Microsoft.AspNetCore.Routing.Matcher.Match", "", "", "Microsoft.AspNetCore", DEPENDENCY);
  expect ("Newtonsoft.Json.JsonReader.Read", "", "Newtonsoft.Json", "Newtonsoft", DEPENDENCY);
  expect ("Benchmark.Program.Main", "", "Bench", "Bench", OWN);
  expect ("__solver_MOD_step", "", "", "", OWN);
  expect ("[unknown]", "", "[unknown]", "unknown", RUNTIME);
  expect ("0x7f12", "", "", "unknown", RUNTIME);
  expect ("0x7f12", "", "//anon", "unknown", RUNTIME);
  expect ("0x7f12", "", "/opt/index", "index", OWN);
  expect ("[libz.so.1]", "", "", "libz", DEPENDENCY);
  expect ("libc.so.6+0x12", "", "", "libc", RUNTIME);
  expect ("Builtin:ArrayMap", "", "/tmp/perf-7.map", "node", RUNTIME);
  expect ("Ljava/util/HashMap;.get", "", "", "java", RUNTIME);
}

static void
test_rust (void)
{
  expect ("<A as core::slice::cmp::SliceOrd>::compare", "", "words", "std", RUNTIME);
  expect ("<&mut alloc::string::String as core::fmt::Write>::write", "", "words", "std", RUNTIME);
  expect ("<&dyn core::ops::Fn() -> u8 as core::ops::FnOnce<()>>::call", "", "", "std", RUNTIME);
  expect ("<str>::to_uppercase", "", "words", "std", RUNTIME);
  expect ("<[T]>::sort", "", "words", "std", RUNTIME);
  expect ("_$LT$usize$u20$as$u20$core..ops..Add$GT$::add", "", "words", "std", RUNTIME);
  expect ("__rustc::__rust_alloc", "", "words", "std", RUNTIME);
  expect ("<text::Word as core::cmp::Ord>::cmp", "", "words", "words", OWN);
  expect ("<alloc::vec::Vec<T> as words::Count>::count", "", "words", "words", OWN);
  expect ("<u8 as serde::Serialize>::serialize", "", "words", "serde", DEPENDENCY);
}

static void
test_go_java_and_javascript (void)
{
  expect ("net/http.(*conn).serve", "", "", "net/http", RUNTIME);
  expect ("gopkg.in/yaml%2ev2.(*parser).peek", "", "", "gopkg.in/yaml.v2", DEPENDENCY);
  expect ("main.run", "/srv/main.go", "", "main", OWN);
  expect ("org.apache.kafka.Producer.send", "", "", "org.apache", DEPENDENCY);
  expect ("java/util/HashMap.get", "", "", "java", RUNTIME);
  expect ("com.sun.crypto.provider.AESCrypt.init", "", "", "java", RUNTIME);
  expect ("com/sun/proxy/$Proxy12.find", "", "", "java", RUNTIME);
  expect ("com.sun.tools.javac.comp.Attr.attribTree", "", "", "com.sun.tools", DEPENDENCY);
  expect ("com.sun.source.util.TreeScanner.scan", "", "", "com.sun.tools", DEPENDENCY);
  expect ("com.sun.jna.Native.invoke", "", "", "com.sun", DEPENDENCY);
  expect ("ch.qos.logback.classic.Logger.info", "", "", "ch.qos", DEPENDENCY);
  expect ("jakarta.servlet.http.HttpServlet.service", "", "", "jakarta", DEPENDENCY);
  expect ("okhttp3.Request$Builder.build", "", "", "okhttp3", DEPENDENCY);
  expect ("de.shop.cart.tax.Rate.<init>", "", "", "de.shop.cart", OWN);
  expect ("shop.Shop$Pricing.tax", "", "", "shop", OWN);
  expect ("(truncated)", "", "", "(truncated)", RUNTIME);
  expect ("vtable stub", "", "", "runtime", RUNTIME);
  expect ("parse", "/srv/node_modules/@babel/core/index.js", "", "@babel/core", DEPENDENCY);
  expect ("", "https://cdn.example/_/rs=AC90/d=1/app.js", "", "cdn.example", OWN);
  expect ("render", "http://localhost:5173/src/cart/list.ts", "", "src/cart", OWN);
  expect ("next", "internal/process/next_tick.js", "", "node", RUNTIME);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/module/python", test_python);
  g_test_add_func ("/model/module/ruby", test_ruby);
  g_test_add_func ("/model/module/erlang-and-elixir", test_erlang_and_elixir);
  g_test_add_func ("/model/module/native", test_native);
  g_test_add_func ("/model/module/symbols", test_symbols);
  g_test_add_func ("/model/module/rust", test_rust);
  g_test_add_func ("/model/module/go-java-and-javascript", test_go_java_and_javascript);
  return g_test_run ();
}
