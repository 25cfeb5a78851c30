/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-format-table.h"

/* Holds data/mime/types.xml.in to the table of formats. */

static gboolean
has_type (const PlateauFormat *format, const char *type)
{
  return g_strcmp0 (format->mime_types[0], type) == 0
         || g_strcmp0 (format->mime_types[1], type) == 0;
}

static void
read_element (GMarkupParseContext *context,
              const char *element,
              const char **names,
              const char **values,
              gpointer data,
              GError **error)
{
  GPtrArray *types = data;

  if (g_str_equal (element, "mime-type"))
    g_ptr_array_add (types, g_strdup (values[0]));
  else if (g_str_equal (element, "glob"))
    {
      const PlateauFormat *format = plateau_format_for_file_name (values[0]);

      if (format != NULL && !has_type (format, types->pdata[types->len - 1]))
        g_test_fail_printf ("The table gives %s to another type", values[0]);
    }
}

static void
test_mime_types (void)
{
  static const GMarkupParser parser = { read_element };
  g_autoptr (GPtrArray) types = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, types, NULL);
  g_autoptr (GHashTable) in_table = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *xml = NULL;
  gsize n_formats;
  const PlateauFormat *formats = plateau_format_get_all (&n_formats);

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "data", "mime", "types.xml.in", NULL), &xml, NULL,
      NULL));
  g_assert_true (g_markup_parse_context_parse (context, xml, -1, NULL));

  for (const PlateauFormat *row = formats; row < formats + n_formats; row++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (row->mime_types) && row->mime_types[i] != NULL; i++)
        g_hash_table_add (in_table, (gpointer)row->mime_types[i]);
    }
  for (guint i = 0; i < types->len; i++)
    if (!g_hash_table_contains (in_table, types->pdata[i]))
      g_test_fail_printf ("The table lacks %s", (char *)types->pdata[i]);
  g_assert_cmpuint (types->len, ==, g_hash_table_size (in_table));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/format-table/mime-types", test_mime_types);
  return g_test_run ();
}
