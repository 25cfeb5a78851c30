/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-stable-name.h"

#include <string.h>

/* Every match is removed. Each rule needs its context, because a bare number is usually part of
 * the name: sha256, Vec3, foo/2. */
static const char name_rules[] =
    /* An address within a name. One that is the whole name, or an offset, is all there is to it. */
    "(?<=[^+])0x[0-9a-fA-F]{6,}"
    /* Java: lambdas, proxies, reflection, and lambda bodies, which are numbered through a class. */
    "|\\$\\$Lambda\\K(?:\\$\\d+)?(?:[/.](?:0x[0-9a-f]+|\\d+))*"
    "|(?:\\$Proxy|Generated\\w{1,30}Accessor|jdk[./]proxy|\\blambda\\$\\w{1,200}\\$)\\K\\d+"
    "|(?:CGLIB\\$\\$|Guice\\$\\$|\\$HibernateProxy\\$|\\$MockitoMock\\$|\\$ByteBuddy\\$)\\K\\w+"
    "|LambdaForm\\$[A-Z]+\\K[/.](?:0x[0-9a-f]+|\\d+)"
    /* Rust's symbol hashes and crate ids. */
    "|::h[0-9a-f]{16}\\b|17h[0-9a-f]{16}(?=E)|(?<=\\w)\\[[0-9a-f]{12,16}\\](?=::)"
    /* Copies that GCC and LLVM make. */
    "| \\[clone \\.[\\w.]{1,60}\\]"
    "|\\.(?:llvm|constprop|isra|part|lto_priv|cold|__uniq|specialized)\\.\\d+"
    /* Compiled templates of Rails and Tilt. */
    "|_(?:erb|haml|slim|builder|jbuilder|ruby|html|raw)\\K_{2,3}\\d+_\\d+\\b|__\\d{9,}_\\d+\\b"
    "|__tilt_\\K\\d+"
    /* Erlang's process ids, and the cells of a notebook. */
    "|<\\d+\\.\\d+\\.\\d+>|ipykernel_\\K\\d+"
    /* Process and thread ids, as the tools that fold stacks write them. */
    "|\\b(?i:pid|tid|process|thread|goroutine)(?:[ :=]|_id[ :=]| \\()\\K\\d+"
    "|-(?:\\d+|\\?)/\\d+$|^[\\w.:-]{1,32}-\\K\\d{4,}$| [(\\[]\\d{3,}(?:/\\d+)?[)\\]]$"
    /* Places within a name: "parse (a.py:12)", "parse a.js:12:3". */
    "|\\.[a-zA-Z]{1,5}\\K(?::\\d+){1,2}(?=$|[ )\\]:])";

static const char path_rules[] =
    "\\?.*$|^file://|://[^/:]{1,255}\\K:\\d+"
    /* Folders that a deployment or a build makes afresh. */
    "|/(?:releases|deploys|deployments|builds|_bazel_[^/]{1,64})/\\K[^/]*\\d[^/]*(?=/)"
    "|/nix/store/\\K[0-9a-z]{32}|/tmp/(?:tmp|\\.tmp|build|go-build|pip-[a-z]+|rustc)\\K[^/]+(?=/)"
    /* Versions, hashes and time stamps. */
    "|(?<=[-@/_])v?\\d+(?:\\.\\d+)+|/python\\K\\d\\.\\d+"
    "|(?<![0-9a-zA-Z])(?=[a-f]{0,63}\\d)[0-9a-f]{7,}(?![0-9a-zA-Z])";

static GRegex *
get_rules (GRegex **rules, const char *pattern)
{
  if (g_once_init_enter (rules))
    g_once_init_leave (rules, g_regex_new (pattern, G_REGEX_OPTIMIZE | G_REGEX_RAW, 0, NULL));
  return *rules;
}

static void
remove_matches (const GRegex *rules, GString *text)
{
  g_autofree char *rest = NULL;

  if (strpbrk (text->str, "0123456789?$:[") == NULL)
    return;
  rest = g_regex_replace_literal (rules, text->str, (gssize)text->len, 0, "", 0, NULL);
  if (rest != NULL)
    g_string_assign (text, rest);
}

void
plateau_stable_name (const char *name, GString *out)
{
  static GRegex *rules;

  g_string_assign (out, name);
  remove_matches (get_rules (&rules, name_rules), out);
  /* Folded stacks have the file in the name. */
  if (strchr (out->str, '/') != NULL && strchr (out->str, '?') == NULL)
    {
      g_autofree char *path = g_strdup (out->str);

      plateau_stable_path (path, out);
    }
}

void
plateau_stable_path (const char *path, GString *out)
{
  static GRegex *rules;

  g_string_assign (out, path);
  g_strdelimit (out->str, "\\", '/');
  remove_matches (get_rules (&rules, path_rules), out);
}
