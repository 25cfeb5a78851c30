/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-escape.h"
#include "plateau-short-name.h"
#include "plateau-units.h"

/* Frees @text. */
static void
expect (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_values_take_a_fitting_unit (void)
{
  expect (plateau_format_value (-1234567, PLATEAU_UNIT_COUNT), "-1,234,567");
  expect (plateau_format_value (2.5, PLATEAU_UNIT_COUNT), "2.50");
  expect (plateau_format_value (3304e6, PLATEAU_UNIT_NANOSECONDS), "3,304 ms");
  expect (plateau_format_value (52e4, PLATEAU_UNIT_NANOSECONDS), "0.52 ms");
  expect (plateau_format_value (12, PLATEAU_UNIT_NANOSECONDS), "12 ns");
  expect (plateau_format_value (12e5, PLATEAU_UNIT_BYTES), "1.2 MB");
  expect (plateau_format_value_beside (10, PLATEAU_UNIT_NANOSECONDS, 1e9), "<0.01 ms");
  expect (plateau_format_time (15e8, 1e8), "1.5 s");
  expect (plateau_format_time (1234e3, 1e3), "1.234 ms");
}

static void
test_percent_never_rounds_to_none_or_all (void)
{
  expect (plateau_format_percent (242, 1000), "24.2%");
  expect (plateau_format_percent (0, 0), "0%");
  expect (plateau_format_percent (1, 1e6), "<0.1%");
  expect (plateau_format_percent (999999, 1e6), ">99.9%");
  expect (plateau_format_percent (0.3, 0.1 + 0.2), "100%");
}

static void
test_units_parse_and_times_saturate (void)
{
  PlateauUnit unit = PLATEAU_UNIT_COUNT;
  double factor = 0;

  g_assert_true (plateau_unit_parse ("us", &unit, &factor));
  g_assert_cmpstr (plateau_unit_get_id (unit), ==, "nanoseconds");
  g_assert_cmpfloat (factor, ==, 1000);
  g_assert_false (plateau_unit_parse ("weeks", &unit, &factor));
  g_assert_cmpint (plateau_round_time (1.6), ==, 2);
  g_assert_cmpint (plateau_round_time (NAN), ==, 0);
  g_assert_cmpint (plateau_round_time (-INFINITY), ==, -(G_MAXINT64 / 4));
}

static void
test_escaped_text_stays_text (void)
{
  expect (plateau_escape_line ("é\033[2J\r\nx\ty\x7f"), "é␛[2J x y␡");
  expect (plateau_escape_line ("\xc2\x9b"), "\uFFFD");
  expect (plateau_escape_xml ("<a b=\"'\">&\r\n\001"), "&lt;a b=&quot;&#39;&quot;&gt;&amp;\n␁");
}

static void
test_short_names_keep_what_identifies (void)
{
  /* Whole, plain, class, last. */
  static const char *const names[][4] = {
    { "void a::B<int>::run(char const*) const", "a::B::run", "B::run", "run" },
    { "a::B::operator<<(int)", "a::B::operator<<", "B::operator<<", "operator<<" },
    { "<a::B as c::D>::fmt::h0123456789abcdef", "a::B::fmt", "B::fmt", "fmt" },
    { "main.(*Cache[go.shape.int,go.shape.[]uint8]).Put", "main.(*Cache).Put", "(*Cache).Put",
      "Put" },
    { "app::db::load::h0123456789abcdef.llvm.1234", "app::db::load", "db::load", "load" },
    { "void ns::f <int>(char)", "ns::f", "ns::f", "f" },
    { "net/http.(*conn).serve", "net/http.(*conn).serve", "(*conn).serve", "serve" },
    { "Rack::Utils::Hash#[]=", "Rack::Utils::Hash#[]=", "Hash#[]=", "[]=" },
    { "block (2 levels) in <main>", "block in <main>", "block in <main>", "block in <main>" },
    { "#<Class:0x1f>#render", "#<Class:0x1f>#render", "#<Class:0x1f>#render", "render" },
    { "Elixir.Shop.Cart:total/1", "Elixir.Shop.Cart:total/1", "Cart:total/1", "total/1" },
    { "libtext.so`word", "libtext.so`word", "libtext.so`word", "word" },
    { "msort.part.0", "msort.part.0", "msort.part.0", "msort.part.0" },
    { "issues/tabs/_list.html.erb", "issues/tabs/_list.html.erb", "tabs/_list.html.erb",
      "_list.html.erb" },
    { "jobs/etl.py", "jobs/etl.py", "jobs/etl.py", "etl.py" },
    { "libc.so.6+0x1a2b", "libc.so.6+0x1a2b", "libc.so.6+0x1a2b", "libc.so.6+0x1a2b" },
    { "[vdso]+0x7f", "[vdso]+0x7f", "[vdso]+0x7f", "[vdso]+0x7f" },
    { "a::B::run(char const*, lo", "a::B::run", "B::run", "run" },
    { "_$LT$a..B$LT$T$GT$$u20$as$u20$c..D$GT$::fmt::h0123456789abcdef", "a::B::fmt", "B::fmt",
      "fmt" },
    { "a::b::run::_$u7b$$u7b$closure$u7d$$u7d$", "a::b::run::{{closure}}", "b::run::{{closure}}",
      "run::{{closure}}" },
    { "La/B$C;.run([La/D;I)V", "a/B$C.run", "B$C.run", "run" },
    { "La/B;::get(I)[La/D;", "a/B.get", "B.get", "get" },
    { "a/B:.<init>", "a/B.<init>", "B.<init>", "<init>" },
    { "a.B::<init>", "a.B::<init>", "B::<init>", "<init>" },
    { "a.b.List.add(int, a.Item)", "a.b.List.add", "List.add", "add" },
    { "<module>", "<module>", "<module>", "<module>" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (guint form = PLATEAU_NAME_WHOLE; form <= PLATEAU_NAME_LAST; form++)
      expect (plateau_shorten_name (names[i][0], form), names[i][form]);
}

static void
test_last_parts_are_cut_between_words (void)
{
  /* Whole, two words, one word. */
  static const char *const names[][3] = {
    { "Issue#available_custom_fields", "…custom_fields", "…fields" },
    { "a.b.parseJSONSourceFile(int)", "…SourceFile", "…File" },
    { "a/_action_menu.html.erb", "_action_menu", "…menu" },
    { "Helper#safe_link_to", "safe_link_to", "…link_to" },
    { "a::order::{{closure}}", "order", "order" },
    { "block in <class:Issue>", "…in <class:Issue>", "…<class:Issue>" },
    { "textilizable", "textilizable", "textilizable" },
    { "A::operator new(long)", "operator new", "operator new" },
    { "libc.so.6+0x1a2b", "libc.so.6+0x1a2b", "libc.so.6+0x1a2b" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      expect (plateau_shorten_name (names[i][0], PLATEAU_NAME_TWO_WORDS), names[i][1]);
      expect (plateau_shorten_name (names[i][0], PLATEAU_NAME_WORD), names[i][2]);
    }
  expect (plateau_clip_start ("/srv/é/a.rb", 6), "…é/a.rb");
  expect (plateau_clip_start ("a.rb", 4), "a.rb");
}

static void
test_only_long_names_are_shortened_in_tables (void)
{
  expect (plateau_shorten_long_name ("a::B<int>::run(char)"), "a::B<int>::run(char)");
  expect (plateau_shorten_long_name (
              "std::vector<Route, std::allocator<Route> >::push_back(Route const&)"),
          "std::vector::push_back");
  expect (
      plateau_shorten_long_name ("org.example.shop.checkout.internal.pricing.rules.Discount.apply"),
      "Discount.apply");
}

static void
test_short_names_are_never_empty (void)
{
  static const char *const pieces[] = { "(",  ")",        "<",     ">",        "[",    "]",
                                        "{",  "}",        "::",    "#",        ".",    " ",
                                        "é",  "operator", " for ", "{lambda(", "$LT$", "$u",
                                        "_$", ";.",       "L",     "_",        "Word" };

  for (guint i = 0; i < 20000; i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_autofree char *last = NULL;

      for (guint n = 0; n <= i % 9; n++)
        g_string_append (name, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
      last = plateau_shorten_name (name->str, PLATEAU_NAME_LAST + i % 4);
      g_assert_cmpstr (last, !=, "");
      g_assert_true (g_utf8_validate (last, -1, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/base/text/values-take-a-fitting-unit", test_values_take_a_fitting_unit);
  g_test_add_func ("/base/text/percent-never-rounds-to-none-or-all",
                   test_percent_never_rounds_to_none_or_all);
  g_test_add_func ("/base/text/units-parse-and-times-saturate",
                   test_units_parse_and_times_saturate);
  g_test_add_func ("/base/text/escaped-text-stays-text", test_escaped_text_stays_text);
  g_test_add_func ("/base/text/short-names-keep-what-identifies",
                   test_short_names_keep_what_identifies);
  g_test_add_func ("/base/text/last-parts-are-cut-between-words",
                   test_last_parts_are_cut_between_words);
  g_test_add_func ("/base/text/short-names-are-never-empty", test_short_names_are_never_empty);
  g_test_add_func ("/base/text/only-long-names-are-shortened-in-tables",
                   test_only_long_names_are_shortened_in_tables);
  return g_test_run ();
}
