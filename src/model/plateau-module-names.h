/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* The names that plateau-module.c knows. In a list, every word has a space on either side. */

typedef struct
{
  const char *words;
  const char *module; /* NULL: the word itself */
  PlateauModuleKind kind;
} NamespaceRule;

/* What profilers put in a stack for the runtime's own work. */
static const char *const pseudo_functions[] = {
  "(program)", "(idle)",     "(root)",   "(garbage collector)", "(garbage collection)",
  "(marking)", "(sweeping)", "(V8 API)",
};

/* For stacks that name no binary. Without what programs also call their own, such as read. */
static const char *const libc_prefixes[] = {
  "_IO_",       "__GI_",      "__libc_",    "__memchr_", "__memcmp_", "__memcpy_",
  "__memmove_", "__memset_",  "__pthread_", "__strchr",  "__strcmp_", "__strcpy_",
  "__strlen_",  "__strncmp_", "__vdso_",    "_dl_",      "pthread_",
};

static const char libc_functions[] =
    " __clone __clone3 __mmap __mprotect __munmap __vfprintf_internal __vsnprintf_internal "
    "_int_free _int_malloc _int_realloc _itoa_word _start calloc cfree clone3 malloc "
    "malloc_consolidate memcmp memcpy memmove memset msort_with_tmp new_do_write qsort_r realloc "
    "snprintf start_thread strcmp strcpy strlen sysmalloc ";

static const char glibc_folders[] =
    " assert csu ctype debug dirent dlfcn elf gmon iconv inet intl io libio locale malloc math "
    "misc nptl nss posix resolv resource rt setjmp signal socket stdio-common stdlib string time "
    "wcsmbs wctype ";

/* After a dot, these end a file name or mark a compiler's copy of a function. */
static const char not_members[] =
    " c cold constprop cpp exe isra js llvm localalias lto_priv part php py rb so ";

/* Without the names that programs often give their own files, such as test and code. */
static const char python_library[] =
    " _collections_abc _pydecimal _strptime _weakrefset abc argparse ast asyncio base64 "
    "bisect bz2 cProfile calendar codecs collections concurrent configparser contextlib "
    "contextvars copy copyreg csv ctypes dataclasses datetime decimal difflib dis email "
    "encodings enum fnmatch fractions functools genericpath gettext glob gzip hashlib "
    "heapq hmac html http importlib inspect io ipaddress json linecache locale logging "
    "lzma mimetypes multiprocessing ntpath numbers operator os pathlib pickle pkgutil "
    "platform posixpath pprint queue random re reprlib runpy selectors shlex shutil "
    "signal site smtplib socket socketserver sqlite3 sre_compile sre_parse ssl statistics "
    "string struct subprocess sysconfig tarfile tempfile textwrap threading tkinter "
    "tokenize tomllib traceback typing unittest urllib uuid warnings weakref wsgiref xml "
    "xmlrpc zipfile zipimport zoneinfo ";

static const char go_library[] =
    " archive bufio bytes cmp compress container context crypto database debug embed "
    "encoding errors expvar flag fmt go hash html image index io iter log maps math mime "
    "net os path reflect regexp slices sort strconv strings sync syscall testing text "
    "time unicode unique ";

/* The second part of a package's name. */
static const char java_vendors[] =
    " apache eclipse fasterxml google grpc hibernate jboss jetbrains junit micrometer "
    "mysql netty openjdk postgresql quarkus slf4j springframework vertx zaxxer ";

/* Before "::" or "#": C++, Rust and Ruby. */
static const NamespaceRule scoped_namespaces[] = {
  { " std core alloc __gnu_cxx __cxxabiv1 ", "std", PLATEAU_MODULE_RUNTIME },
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
    "rayon rayon_core regex serde serde_json tokio ",
    NULL, PLATEAU_MODULE_DEPENDENCY },
  { NULL },
};

/* Before "." or "/". */
static const NamespaceRule dotted_namespaces[] = {
  { " java javax jdk sun ", "java", PLATEAU_MODULE_RUNTIME },
  { " kotlin scala clojure ", NULL, PLATEAU_MODULE_RUNTIME },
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
  { " [vdso] ld libc libdl libgcc_s libm libpthread librt libsystem_c libsystem_kernel "
    "libsystem_malloc libsystem_platform libsystem_pthread linux ntdll ucrtbase ",
    "libc", PLATEAU_MODULE_RUNTIME },
  { " libc++ libc++abi libstdc++ ", "std", PLATEAU_MODULE_RUNTIME },
  { " libruby ruby ", "ruby", PLATEAU_MODULE_RUNTIME },
  { " libpython python ", "python", PLATEAU_MODULE_RUNTIME },
  { " libnode node ", "node", PLATEAU_MODULE_RUNTIME },
  { " java libjava libjvm ", "java", PLATEAU_MODULE_RUNTIME },
  { " beam ", "erlang", PLATEAU_MODULE_RUNTIME },
  { NULL },
};
