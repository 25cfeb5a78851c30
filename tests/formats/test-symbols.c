/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "plateau-matcher.h"
#include "plateau-test-load.h"

/* The JSON here has ' for ". Addresses 0x10, 0x20 and 0x30 of one library weigh 1, 2 and 4. */
#define PROFILE                                                                                    \
  "{'meta':{'preprocessedProfileVersion':49,'interval':1},'libs':[{'path':'/lib/libdemo.so.1',"    \
  "'codeId':'c0de','debugName':'demo','breakpadId':'0123456789ABCDEF0123456789ABCDEF0'}],'"        \
  "threads':[{"                                                                                    \
  "'stringArray':['0x10','0x20','0x30'],'resourceTable':{'lib':[0]},"                              \
  "'funcTable':{'name':[0,1,2],'resource':[0,0,0]},"                                               \
  "'frameTable':{'func':[0,1,2],'address':[16,32,48]},"                                            \
  "'stackTable':{'frame':[0,1,2],'prefix':[null,null,null]},"                                      \
  "'samples':{'stack':[0,1,2],'time':[0,1,2],'weight':[1,2,4]}}]}"
#define BUILD "01234567-89ab-cdef-0123-456789abcdef"
#define OTHER_BUILD "f1234567-89ab-cdef-0123-456789abcdef"
#define LIBRARY(id, addresses)                                                                     \
  "{'known_addresses':[" addresses "],'debug_name':'demo','debug_id':'" id "','symbol_table':["    \
  "{'rva':0,'symbol':0,'frames':[{'function':1,'file':1},{'function':0,'file':2,'line':null}]},"   \
  "{'rva':48,'symbol':1}]}"
#define SIDECAR(libraries) "{'data':[" libraries "],'string_table':['parse','scan','parse.c']}"
#define ALL "[32,0],[16,0],[48,1]"
#define UNNAMED "To get names"

static char *folder;

static void
make_folder (gpointer fixture, gconstpointer data)
{
  folder = g_dir_make_tmp ("plateau-symbols-XXXXXX", NULL);
  g_assert_nonnull (folder);
}

static void
remove_folder (gpointer fixture, gconstpointer data)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_cmpint (g_remove (path), ==, 0);
    }
  g_assert_cmpint (g_rmdir (folder), ==, 0);
  g_clear_pointer (&folder, g_free);
}

static char *
write_file (const char *name, const char *text)
{
  char *path = g_build_filename (folder, name, NULL);
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  g_assert_true (g_file_set_contents_full (path, json, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

static PlateauProfile *
load_as (const char *name)
{
  g_autofree char *path = write_file (name, PROFILE);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_load_file (file, NULL, &error);

  g_assert_no_error (error);
  return profile;
}

static PlateauProfile *
load_with (const char *sidecar)
{
  g_free (write_file ("p.syms.json", sidecar));
  return load_as ("p.json");
}

static void
test_names_and_files (gpointer fixture, gconstpointer data)
{
  g_autoptr (PlateauProfile) profile =
      load_with (SIDECAR (LIBRARY (OTHER_BUILD, "[16,1]") "," LIBRARY (BUILD, ALL)));

  g_assert_cmpuint (profile->n_functions, ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "parse"), ==, 3);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "scan"), ==, 4);
  g_assert_cmpstr (plateau_profile_string (profile, profile->functions[0].file), ==, "parse.c");
  g_assert_false (plateau_test_has_warning (profile, UNNAMED));
}

static void
test_found_beside_packed_and_unpacked (gpointer fixture, gconstpointer data)
{
  static const char *const names[] = { "p.json.gz", "p.json" };

  g_free (write_file ("p.json.syms.json", SIDECAR (LIBRARY (BUILD, ALL))));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (PlateauProfile) profile = load_as (names[i]);

      g_assert_cmpfloat (plateau_test_self (profile, "samples", "parse"), ==, 3);
    }
}

static void
test_only_known_addresses (gpointer fixture, gconstpointer data)
{
  g_autoptr (PlateauProfile) profile = load_with (SIDECAR (LIBRARY ("", "[16,0],[48,2]")));

  g_assert_cmpfloat (plateau_test_self (profile, "samples", "parse"), ==, 1);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "0x20"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "0x30"), ==, 4);
  g_assert_true (plateau_test_has_warning (profile, "leads to no name"));
  g_assert_true (plateau_test_has_warning (profile, UNNAMED));
}

static void
test_other_build_is_not_used (gpointer fixture, gconstpointer data)
{
  g_autoptr (PlateauProfile) profile = load_with (SIDECAR (LIBRARY (OTHER_BUILD, ALL)));

  g_assert_cmpfloat (plateau_test_self (profile, "samples", "0x10"), ==, 1);
  g_assert_true (plateau_test_has_warning (profile, "another build"));
}

static void
test_every_prefix_is_a_warning (gpointer fixture, gconstpointer data)
{
  static const char whole[] = SIDECAR (LIBRARY (BUILD, ALL));

  for (gsize length = 0; length < strlen (whole); length++)
    {
      g_autofree char *prefix = g_strndup (whole, length);
      g_autoptr (PlateauProfile) profile = load_with (prefix);

      g_assert_cmpfloat (plateau_test_self (profile, "samples", "0x10"), ==, 1);
      g_assert_true (plateau_test_has_warning (profile, "“p.syms.json” could not be read"));
    }
}

static void
test_pipe_is_not_opened (gpointer fixture, gconstpointer data)
{
  g_autofree char *path = write_file ("p.syms.json", "");
  g_autoptr (PlateauProfile) profile = NULL;

  g_assert_cmpint (g_remove (path), ==, 0);
  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  profile = load_as ("p.json");
  g_assert_true (plateau_test_has_warning (profile, UNNAMED));
}

static void
test_address_is_shown_and_found_with_its_library (gpointer fixture, gconstpointer data)
{
  g_autoptr (PlateauProfile) profile = load_as ("p.json");
  g_autofree char *title = plateau_profile_dup_function_title (profile, 1);
  g_autoptr (PlateauMatcher) matcher = plateau_matcher_new (profile, title, 0, NULL, NULL);

  g_assert_cmpstr (plateau_profile_get_function_name (profile, 1), ==, "0x20");
  g_assert_cmpstr (title, ==, "libdemo.so.1+0x20");

  g_assert_cmphex (profile->frames[1].address, ==, 0x20);
  g_assert_cmpuint (profile->frames[1].mapping, ==, 1);
  g_assert_cmpint (profile->mappings[1].base, ==, PLATEAU_ADDRESS_IMAGE);
  g_assert_cmpstr (plateau_profile_string (profile, profile->mappings[1].path), ==,
                   "/lib/libdemo.so.1");
  g_assert_cmpstr (plateau_profile_string (profile, profile->mappings[1].build_id), ==, "c0de");
  g_assert_true (plateau_matcher_test_function (matcher, 1));
  g_assert_false (plateau_matcher_test_function (matcher, 0));
}

static void
add (const char *path, GTestFixtureFunc test)
{
  g_test_add_vtable (path, 0, NULL, make_folder, test, remove_folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/import/symbols/names-and-files", test_names_and_files);
  add ("/import/symbols/found-beside-packed-and-unpacked", test_found_beside_packed_and_unpacked);
  add ("/import/symbols/only-known-addresses", test_only_known_addresses);
  add ("/import/symbols/other-build-is-not-used", test_other_build_is_not_used);
  add ("/import/symbols/every-prefix-is-a-warning", test_every_prefix_is_a_warning);
  add ("/import/symbols/pipe-is-not-opened", test_pipe_is_not_opened);
  add ("/import/symbols/address-is-shown-and-found-with-its-library",
       test_address_is_shown_and_found_with_its_library);
  return g_test_run ();
}
