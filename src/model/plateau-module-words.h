/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* The names that the rules for modules know. In a list, every word has a space on either side. */

typedef struct
{
  const char *words;
  const char *module; /* NULL: the word itself */
  PlateauModuleKind kind;
} NamespaceRule;

/* What profilers put in a stack for the runtime's own work. */
static const char *const pseudo_functions[] = {
  "(program)",
  "(idle)",
  "(root)",
  "(garbage collector)",
  "(garbage collection)",
  "(marking)",
  "(sweeping)",
  "(V8 API)",
  "[root]",
  "(below main)",
  "(below threshold)",
  "call_stub",
  "Interpreter",
  "GC_active",
  "I2C/C2I adapters",
  "itable stub",
  "no_Java_frame",
  "not_walkable_Java",
  "vtable stub",
};

/* What they put there for code without a name. */
static const char *const unknown_functions[] = {
  "[unknown]", "(unknown)", "<unknown>", "??", "???", "unknown_Java", "[anon]",
};

/* How symbols start, for stacks that name no binary and for what was linked into a program. Here
 * the words are prefixes. */
static const NamespaceRule symbol_prefixes[] = {
  { " _IO_ __GI_ ___pthread_ __futex_ __libc_ __lll_ __memchr_ __memcmp_ __memcpy_ __memmove_ "
    "__memset_ __pthread_ __strchr __strcmp_ __strcpy_ __strlen_ __strncmp_ __vdso_ _dl_ _nl_ "
    "mach_absolute_time mach_msg mach_vm_ pthread_ ",
    "libc", PLATEAU_MODULE_RUNTIME },
  { " _M_ _S_ _Unwind_ _ZNKSt _ZNSt _ZSt __cxa_ __gxx_ __rdl_ __rust_ operator()<__gnu_cxx:: "
    "rust_begin_unwind ",
    "std", PLATEAU_MODULE_RUNTIME },
  { " _Py Py_ PyBytes_ PyDict_ PyErr_ PyEval_ PyFloat_ PyImport_ PyIter_ PyList_ PyLong_ PyMem_ "
    "PyNumber_ PyObject_ PyRun_ PySequence_ PyTuple_ PyType_ PyUnicode_ PyVectorcall_ builtins. "
    "cfunction_ method_vectorcall pymain_ ",
    "python", PLATEAU_MODULE_RUNTIME },
  { " rb_ary_ rb_ec_ rb_funcall rb_gc_ rb_hash_ rb_str_ rb_vm_ rb_yield ruby_run_node "
    "vm_call_cfunc vm_exec_core ",
    "ruby", PLATEAU_MODULE_RUNTIME },
  { " Builtin: Builtins_ BytecodeHandler: Handler: KeyedLoadIC: KeyedStoreIC: LoadIC: RegExp: "
    "StoreIC: Stub: uv__ uv_run ",
    "node", PLATEAU_MODULE_RUNTIME },
  { " _cgo_ aeshashbody cmpbody crosscall2 gosave_systemstack indexbytebody memeqbody type..eq. "
    "type..hash. type:. x_cgo_ ",
    "runtime", PLATEAU_MODULE_RUNTIME },
  /* Ways into the kernel. */
  { " __arm64_sys_ __x64_sys_ apic_timer_interrupt asm_common_interrupt asm_exc_ asm_sysvec_ "
    "cpu_startup_entry do_page_fault do_syscall_64 el0_svc el0t_64_ el1h_64_ entry_SYSCALL_ "
    "ret_from_fork "
    "ret_from_intr secondary_startup_64 system_call_fastpath ",
    "kernel", PLATEAU_MODULE_KERNEL },
  { NULL },
};

/* perf gives an inlined template no namespace if an argument is a local type, such as a lambda. */
static const char cxx_templates[] =
    " accumulate all_of any_of binary_search construct construct_at copy copy_if count_if "
    "destroy_at emplace emplace_back equal_range find_if for_each forward get invoke "
    "iter_swap lower_bound make_heap make_shared make_unique max max_element min min_element "
    "move none_of nth_element partial_sort partition pop_heap push_heap remove_if sort "
    "stable_sort swap transform unique upper_bound ";

static const char rust_primitives[] =
    " bool char f32 f64 i128 i16 i32 i64 i8 isize str u128 u16 u32 u64 u8 usize ";

/* For stacks that name no binary. Without what programs also call their own, such as read. */
static const char libc_functions[] =
    " __clone __clone3 __mmap __mprotect __munmap __vfprintf_internal __vsnprintf_internal "
    "_fini _init _int_free _int_free_chunk _int_free_merge_chunk _int_malloc _int_memalign "
    "_int_realloc _itoa_word _start alloc_perturb bcmp calloc cfree checked_request2size "
    "clock_gettime clock_nanosleep clone3 deregister_tm_clones do_lookup_x epoll_wait fclose "
    "fflush fgets fopen fprintf frame_dummy fread free futex_wait fwrite getenv gettimeofday "
    "malloc malloc_consolidate memchr memcmp memcpy memmove memrchr memset mmap mmap64 "
    "mprotect msort_with_tmp munmap nanosleep new_do_write posix_memalign printf puts qsort "
    "qsort_r realloc register_tm_clones sbrk sched_yield snprintf sprintf sscanf start_thread "
    "strchr strcmp strcpy strdup strlen strncmp strncpy strrchr strstr strtod strtol strtoul "
    "syscall sysmalloc systrim tcache_get tcache_put unlink_chunk usleep vfprintf vsnprintf ";

/* The files of libstdc++ and glibc that allocate or call back, as Valgrind names them. */
static const char std_files[] =
    " alloc_traits.h allocated_ptr.h basic_string.h deque "
    "forward_list.h fs_path.h functional future hashtable.h hashtable_policy.h invoke.h "
    "new_allocator.h optional ostream regex.h regex_automaton.h regex_compiler.h shared_ptr.h "
    "shared_ptr_base.h sstream std_function.h std_thread.h thread tuple unique_ptr.h "
    "unordered_map.h unordered_set.h variant basic_string.tcc deque.tcc fstream.tcc list.tcc "
    "regex.tcc regex_compiler.tcc sstream.tcc vector.tcc ";
static const char glibc_files[] =
    " allocatestack.c asprintf.c clone.S clone3.S dlerror.c dlopen.c filedoalloc.c "
    "fileops.c findlocale.c genops.c getdelim.c iofdopen.c iofgets.c iofopen.c iofread.c "
    "iofwrite.c iogetdelim.c iogetline.c ioputs.c libc-start.c libc_start_call_main.h libioP.h "
    "loadlocale.c mmap64.c msort.c opendir.c pthread_create.c pthread_once.c rtld-malloc.h rtld.c "
    "setlocale.c strdup.c strndup.c tzfile.c tzset.c vasprintf.c vfprintf-internal.c ";

static const char glibc_folders[] =
    " assert csu ctype debug dirent dlfcn elf gmon iconv inet intl io libio locale malloc math "
    "misc nptl nss posix resolv resource rt setjmp signal socket stdio-common stdlib string time "
    "wcsmbs wctype ";

/* After a dot, these end a file name or mark a compiler's copy of a function. */
static const char not_members[] =
    " c cold constprop cpp exe isra js llvm localalias lto_priv part php py rb so ";

/* Without the names that programs often give their own files, such as test and code. */
static const char python_library[] =
    " __future__ _collections_abc _compat_pickle _compression _markupbase _osx_support _py_abc "
    "_pydatetime _pydecimal _pyio _pylong _pyrepl _sitebuiltins _strptime _threading_local "
    "_weakrefset abc annotationlib argparse ast asyncio base64 bdb bisect bz2 cProfile "
    "calendar cgi cmd codecs codeop collections colorsys compileall compression concurrent "
    "configparser contextlib contextvars copy copyreg csv ctypes curses dataclasses datetime "
    "dbm decimal difflib dis distutils doctest email encodings enum filecmp fileinput fnmatch "
    "fractions ftplib functools genericpath getopt getpass gettext glob graphlib gzip hashlib "
    "heapq hmac html http imaplib importlib inspect io ipaddress json keyword linecache "
    "locale logging lzma mailbox mimetypes multiprocessing netrc ntpath nturl2path numbers "
    "opcode operator optparse os pathlib pdb pickle pickletools pkgutil platform plistlib "
    "poplib posixpath pprint pstats pty py_compile pydoc queue quopri random re reprlib runpy "
    "sched secrets selectors shelve shlex shutil signal site smtplib socket socketserver "
    "sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct "
    "subprocess symtable sysconfig tarfile tempfile textwrap threading timeit tkinter token "
    "tokenize tomllib traceback tracemalloc tty types typing unittest urllib uuid venv "
    "warnings wave weakref webbrowser wsgiref xml xmlrpc zipfile zipimport zoneinfo ";

/* Widely installed packages, for paths that do not say where they are. */
static const char python_packages[] =
    " IPython MySQLdb OpenSSL PIL _distutils_hack _pytest _virtualenv aiohttp alembic amqp "
    "anyio asgiref asyncpg attr attrs babel billiard boto3 botocore bs4 cachetools celery "
    "certifi cffi chardet charset_normalizer click coverage cryptography cv2 dask dateutil "
    "ddtrace django docutils elasticsearch eventlet fastapi filelock flask fsspec gevent "
    "google greenlet grpc gunicorn h11 h5py httpcore httpx huggingface_hub idna "
    "importlib_metadata itsdangerous jax jinja2 jmespath joblib jsonschema jwt kombu lxml "
    "markupsafe marshmallow matplotlib memray networkx nltk numba numpy openpyxl "
    "opentelemetry packaging pandas paramiko pip pkg_resources pluggy polars "
    "prometheus_client psutil psycopg psycopg2 pyarrow pydantic pydantic_core pygments "
    "pyinstrument pymongo pymysql pyparsing pytest pytz redis requests rest_framework rich "
    "s3transfer scipy sentry_sdk setuptools simplejson six sklearn sqlalchemy sqlparse "
    "starlette sympy tensorflow torch torchvision tornado tqdm transformers trio twisted "
    "typing_extensions urllib3 uvicorn uvloop websockets werkzeug wrapt yaml zipp zmq ";

static const char go_library[] =
    " archive bufio bytes cmp compress container context crypto database debug embed encoding "
    "errors expvar flag fmt go hash html image index io iter log maps math mime net os path "
    "plugin reflect regexp slices sort strconv strings structs sync syscall testing text time "
    "unicode unique weak ";

/* Widely used Maven dependencies, by the part of a package's name that follows "org" or the like.
 */
static const char java_vendors[] =
    " alibaba amazonaws antlr apache aspectj assertj azure bouncycastle bytebuddy clickhouse "
    "codahale codehaus datastax dropwizard eclipse ehcache elasticsearch esotericsoftware "
    "fasterxml flywaydb glassfish google gradle grpc h2 hibernate ibm infinispan jboss jctools "
    "jetbrains jooq jruby json jsoup junit ktor lettuce lmax lz4 mariadb micrometer micronaut "
    "microsoft mockito mongodb mybatis mysql netty objectweb openjdk opentelemetry oracle "
    "postgresql prometheus pyroscope qos quarkus quartz r2dbc rabbitmq reactivex redisson rocksdb "
    "slf4j smallrye springframework sqlite squareup sun testng thymeleaf typesafe undertow vertx "
    "wildfly xerial xnio yaml zaxxer ";

/* How the packages start that the second part does not place. The first that fits wins. */
static const NamespaceRule java_packages[] = {
  /* The JDK's tools are programs that run on it. */
  { " com.sun.source com.sun.tools ", "com.sun.tools", PLATEAU_MODULE_DEPENDENCY },
  { " com.sun.beans com.sun.crypto com.sun.imageio com.sun.java com.sun.jmx com.sun.jndi "
    "com.sun.management com.sun.media com.sun.naming com.sun.net com.sun.org com.sun.proxy "
    "com.sun.security org.graalvm org.ietf org.jcp org.w3c org.xml ",
    "java", PLATEAU_MODULE_RUNTIME },
  { " akka cats feign groovy jakarta junit liquibase lombok okhttp3 okio one.profiler oracle "
    "play.api reactor redis.clients retrofit2 software.amazon zio ",
    NULL, PLATEAU_MODULE_DEPENDENCY },
  { NULL },
};

/* Before "::" or "#": C++, Rust and Ruby. */
static const NamespaceRule scoped_namespaces[] = {
  { " std core alloc __gnu_cxx __cxxabiv1 __rustc compiler_builtins panic_unwind std_detect ",
    "std", PLATEAU_MODULE_RUNTIME },
  { " v8 node ", "node", PLATEAU_MODULE_RUNTIME },
  { " Array BasicObject Class Comparable Dir Enumerable Enumerator Fiber File Float GC Gem "
    "Hash IO Integer Kernel Marshal Module Monitor Mutex Numeric Proc Process Range "
    "Regexp Set String Struct Symbol Thread Time "
    "Benchmark BigDecimal CGI Date Digest ERB Exception JSON Logger MatchData Math Method "
    "MonitorMixin NilClass ObjectSpace OpenSSL Pathname Psych Random Rational SecureRandom "
    "StringIO StringScanner SystemCallError Timeout URI Zlib ",
    "ruby", PLATEAU_MODULE_RUNTIME },
  { " AbstractController ActionCable ActionController ActionDispatch ActionMailer ActionView "
    "ActiveJob ActiveModel ActiveRecord ActiveStorage ActiveSupport Concurrent Devise Faraday "
    "Mysql2 Nokogiri PG Redis SQLite3 Sinatra StackProf Vernier Warden Zeitwerk "
    "Arel Bundler Eigen I18n Puma Rack Rails Sidekiq absl boost futures hashbrown hyper "
    "rayon rayon_core regex serde serde_json tokio "
    "actix_http actix_rt actix_server actix_web addr2line ahash aho_corasick anyhow arrayvec "
    "axum base64 bincode bytes chrono clap clap_builder crossbeam crossbeam_channel "
    "crossbeam_deque crossbeam_epoch crossbeam_utils dashmap diesel flate2 fmt folly "
    "futures_channel futures_core futures_executor futures_util gimli google grpc h2 "
    "hyper_util indexmap itertools itoa memchr miniz_oxide mio nalgebra ndarray nlohmann nom "
    "num_bigint once_cell parking_lot parking_lot_core prost rand rand_chacha rand_core "
    "regex_automata regex_syntax reqwest rustc_demangle rustc_hash rustls ryu serde_core sha2 "
    "smallvec spdlog sqlx sqlx_core tbb tokio_util tonic tower tracing tracing_core "
    "tracing_subscriber unicode_segmentation ",
    NULL, PLATEAU_MODULE_DEPENDENCY },
  { NULL },
};

/* Before "." or "/". */
static const NamespaceRule dotted_namespaces[] = {
  { " java javax jdk sun ", "java", PLATEAU_MODULE_RUNTIME },
  { " System FSharp dynamicClass ", "dotnet", PLATEAU_MODULE_RUNTIME },
  { " AutoMapper Autofac BenchmarkDotNet Dapper FluentValidation Grpc MassTransit MediatR MongoDB "
    "MySqlConnector NLog NUnit Newtonsoft Npgsql Polly Serilog StackExchange Xunit ",
    NULL, PLATEAU_MODULE_DEPENDENCY },
  { " android androidx clojure dalvik kotlin kotlinx libcore scala ", NULL,
    PLATEAU_MODULE_RUNTIME },
  { NULL },
};

/* The modules of Erlang and Elixir. */
static const NamespaceRule beam_namespaces[] = {
  { " application base64 binary code code_server crypto dict erl_eval erl_prim_loader "
    "erlang error_handler erts_internal ets file filename fprof gb_sets gb_trees gen "
    "gen_event gen_server gen_statem gen_tcp inet io io_lib io_lib_format io_lib_pretty "
    "lists logger maps math orddict ordsets os persistent_term prim_file prim_inet "
    "proc_lib proplists queue rand re sets ssl string supervisor timer unicode "
    "unicode_util ",
    "erlang", PLATEAU_MODULE_RUNTIME },
  { " Access Agent Application Atom Base Calendar Code Collectable Date DateTime Enum "
    "Enumerable File Float GenServer IO Inspect Integer Kernel Keyword List Logger Map "
    "MapSet Module NaiveDateTime Path Process Protocol Range Regex Stream String System "
    "Task Tuple URI ",
    "elixir", PLATEAU_MODULE_RUNTIME },
  { " Bandit DBConnection Decimal Ecto Jason Phoenix Plug Postgrex cowboy cowboy_req "
    "eflambe eflame meck ranch telemetry ",
    NULL, PLATEAU_MODULE_DEPENDENCY },
  { NULL },
};

/* File names up to their version or extension. */
static const NamespaceRule runtime_binaries[] = {
  { " [vdso] dyld ld libc libdl libgcc_s libm libpthread librt libsystem_c libsystem_kernel "
    "libsystem_malloc libsystem_platform libsystem_pthread linux ntdll ucrtbase ",
    "libc", PLATEAU_MODULE_RUNTIME },
  { " libc++ libc++abi libstdc++ ", "std", PLATEAU_MODULE_RUNTIME },
  { " libruby ruby ", "ruby", PLATEAU_MODULE_RUNTIME },
  { " libpython python ", "python", PLATEAU_MODULE_RUNTIME },
  { " libnode node ", "node", PLATEAU_MODULE_RUNTIME },
  { " java libjava libjimage libjli libjsvml libjvm libnio ", "java", PLATEAU_MODULE_RUNTIME },
  { " System libclrjit libcoreclr mscorlib ", "dotnet", PLATEAU_MODULE_RUNTIME },
  { " beam ", "erlang", PLATEAU_MODULE_RUNTIME },
  { NULL },
};
