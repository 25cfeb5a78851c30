/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-label.h"
#include "plateau-matcher.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

#define VIEW "#<Class:0x00007ff2d3b3c310>#"

static void
test_labels (void)
{
  /* Name, file, and label if it differs from the name. */
  static const char *const cases[][3] = {
    { VIEW "_app_views_issues_show_html_erb___4169283003363944125_39320",
      "app/views/issues/show.html.erb", "issues/show.html.erb" },
    { VIEW "_app_views_issues_index_api_rsb__4221666164899243000_54380",
      "/srv/app/views/issues/index.api.rsb", "issues/index.api.rsb" },
    { "block (2 levels) in _app_views_a_b__row_html_haml__603200976044917327_52240",
      "app/views/a/b/_row.html.haml", "block (2 levels) in a/b/_row.html.haml" },
    { "ActionView::CompiledTemplates#__gems_x_rescues_layout_erb__603200976044917327_52240",
      "/gems/x/rescues/layout.erb", "rescues/layout.erb" },
    { VIEW "_app_views_a_b_html_erb___4169283003363944125_39320", "", "a_b_html_erb" },
    { "Shop::View#_app_views_orders__order_html_erb", "app/views/orders/_order.html.erb",
      "orders/_order.html.erb" },
    { "block in _app_views_a_b_html_erb", "", "block in a_b_html_erb" },
    { "Shop#_app_views_path", "lib/shop.rb" },
    { "#<Class:0x00007ff2dbfd56f8>#get_time", "a.rb", "(anonymous class)#get_time" },
    { "block in #<Module:0x00007ff2dbfd56f8>.x", "a.rb", "block in (anonymous module).x" },
    { "#<Shop::Cart:0x00007ff2dbfd56f8>.total", "a.rb", "#<Shop::Cart>.total" },
    { "app::load::h0123456789abcdef.llvm.12", "", "app::load" },
    { "_$LT$a..B$u20$as$u20$c..D$GT$::fmt::h0123456789abcdef", "", "<a::B as c::D>::fmt" },
    { "core[a1b2c3d4e5f60718]::fmt::write", "", "core::fmt::write" },
    { "JS:*vr /a/b.js:80:841", "", "vr" },
    { "JS:+'get size /my app/b.js:1:2", "", "get size" },
    { "LazyCompile:~run node:internal/main:12", "", "run" },
    { "JS:^ /a/b.js:40:38", "", "" },
    { "Function::call a.cc:12", "" },
    { "a::B::operator[]", "" },
    { "_mm_shuffle__128_4", "a.c" },
    { "Integer#<=>", "<cfunc>" },
  };
  g_autoptr (GString) label = g_string_new ("stale");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (plateau_function_label_derive (cases[i][0], cases[i][1], label) ? label->str
                                                                                     : NULL,
                     ==, cases[i][2]);
}

static void
test_jit_tiers_are_one_function (void)
{
  static const char *const spellings[] = { "vr", "JS:*vr /a/b.js:80:841", "JS:^vr /a/b.js:80:841" };
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "main;JS:*vr /a/b.js:80:841 3\nmain;JS:^vr /a/b.js:80:841 4\n"
      "main;LazyCompile:~vr /a/b.js:80:841 5\nmain;JS:*vr /a/b.js:80:900 1\n");
  guint32 function = plateau_test_find_function (profile, "JS:vr /a/b.js:80:841");
  g_autofree char *place = plateau_profile_dup_function_place (profile, function);

  g_assert_cmpuint (profile->n_functions, ==, 3);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "JS:vr /a/b.js:80:841"), ==, 12);
  g_assert_cmpstr (place, ==, "/a/b.js:80");
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (PlateauMatcher) matcher =
          plateau_matcher_new (profile, spellings[i], 0, NULL, NULL);

      g_assert_true (plateau_profile_function_is_called (profile, function, spellings[i]));
      g_assert_true (plateau_matcher_test_name (matcher, function));
      g_assert_cmpint (plateau_matcher_test_name (matcher, function + 1), ==, i == 0);
    }
}

static void
test_instantiations_never_look_alike (void)
{
  /* The name, and what a list shows. */
  static const char *const names[][2] = {
    { "std::vector<geo::Route>::push(geo::Route const&)", "std::vector::push ‹Route›" },
    { "std::vector<int>::push(int const&)", "std::vector::push ‹int›" },
    { "std::vector<int>::clear()", "std::vector::clear" },
    { "Map<int, int>::get", "Map::get ‹int›" },
    { "Map<int, long>::get", "Map::get ‹int, long›" },
    { "Map<long, int>::get", "Map::get ‹long›" },
    { "sort<a::Key>", "sort ‹Key›" },
    { "sort<b::Key>", "sort ‹Key 2›" },
    { "app::drop::h0123456789abcdef", "app::drop" },
    { "app::drop::hfedcba9876543210", "app::drop ‹2›" },
  };
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (GHashTable) titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_string_append_printf (lines, "main;%s 1\n", names[i][0]);
  profile = plateau_test_load_text (lines->str);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      guint32 function = plateau_test_find_function (profile, names[i][0]);
      g_autofree char *shown =
          plateau_profile_dup_function_short (profile, function, PLATEAU_NAME_PLAIN);

      g_assert_cmpstr (shown, ==, names[i][1]);
      g_assert_true (
          g_hash_table_add (titles, plateau_profile_dup_function_title (profile, function)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/names/labels", test_labels);
  g_test_add_func ("/model/names/jit-tiers-are-one-function", test_jit_tiers_are_one_function);
  g_test_add_func ("/model/names/instantiations-never-look-alike",
                   test_instantiations_never_look_alike);
  return g_test_run ();
}
