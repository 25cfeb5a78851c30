/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define BYTES(offset, bytes) (offset), (bytes), sizeof (bytes) - 1

static void
test_files_are_named (void)
{
  static const struct
  {
    gsize offset;
    const char *bytes;
    gsize length;
    const char *part;
  } cases[] = {
    { BYTES (0, "JAVA PROFILE 1.0.2\0"), "Java heap dump" },
    { BYTES (0, "{\"snapshot\":{\"meta\":{},\"node_count\":1},\"nodes\":[1]}"), "heap snapshot" },
    { BYTES (0, "\n\2\x50\1\n\20\x32\016abcdefghijklmn"), "traceconv json" },
    { BYTES (0, "gmon\1\0\0\0"), "gprof" },
    { BYTES (0, "Nettrace\0\0\0\0\6"), "dotnet-trace convert" },
    { BYTES (0, "{\"sample_count\": 3,\"root_frame\": {\"children\": []}}"), "pyinstrument -r" },
    { BYTES (0, "{\"frame_records\": [], \"start_call_stack\": []}"), "pyinstrument --load" },
    { BYTES (0, "MOJ\3\1austin\0"), "mojo2austin" },
    { BYTES (8, "\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x10\x27\0\0"), "gperftools" },
    { BYTES (4, "\3\0\0\0\0\0\0\0\x10\x27\0\0\0\0\0\0"), "gperftools" },
    { BYTES (0, "{\"dhatFileVersion\":2\n,\"mode\":\"heap\"}"), "DHAT" },
    { BYTES (0, "go 1.23 trace\0\0\0\1"), "go tool trace" },
    { BYTES (0, "go 1.9 trace\0\0\0\0"), "go tool trace" },
    { BYTES (0, "{\"resourceProfiles\":[{\"resource\":{},\"scopeProfiles\":[]}]}"), "OTLP" },
    { BYTES (0, "--- contention:\ncycles/second=1000\n5 1 @ 0x43\n"), "pprof -proto" },
    { BYTES (0, "--- mutex:\ncycles/second=1000\nsampling period=1\n"), "pprof -proto" },
    { BYTES (72, "\2\0\2\xc0\x80\1\0\0"), "ETL" },
    { BYTES (4, "\x40\x83h\5w\10trace_ts"), "fprof:analyse" },
    { BYTES (4, "\x40\x83h\5d\0\10trace_ts"), "fprof:analyse" },
    { BYTES (0, "PK\3\4"), "zip archive" },
    { BYTES (257, "ustar\00000"), "tar archive" },
    { BYTES (257, "ustar  \0"), "tar archive" },
    { BYTES (0, "7z\xbc\xaf\x27\x1c"), "7z archive" },
    { BYTES (0, "\3757zXZ\0"), "xz -dk" },
    { BYTES (0, "BZh91AY&SY"), "bzip2 -dk" },
    { BYTES (0, "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\4\0"), "core dump" },
    { BYTES (0, "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0"), "program or a library" },
    { BYTES (0, "\x89PNG\r\n\x1a\n"), "PNG" },
    { BYTES (0, "heap profile: 3: 96 [3: 96] @ heap/1048576\n"), "pprof -proto" },
    { BYTES (0, "threadcreate profile: total 4\n1 @ 0x43 0x44\n"), "pprof -proto" },
    { BYTES (0, "%PDF-1.7\n"), "PDF" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      char data[300] = { 0 };

      g_test_message ("Case %zu", i);
      memcpy (data + cases[i].offset, cases[i].bytes, cases[i].length);
      g_assert_null (
          plateau_test_try_load (data, (gssize)(cases[i].offset + cases[i].length), &error));
      g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED);
      g_assert_nonnull (strstr (error->message, cases[i].part));
    }
}

static void
test_look_alikes_are_read (void)
{
  static const char *const texts[] = {
    "FLR;a 2\n", "BZh;a 2\n", "gmon;a 2\n", "Nettrace;a 2\n", "MOJO;a 2\n", "\n\nmain;a 2\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (texts[i]);

      g_assert_cmpfloat (plateau_test_self (profile, NULL, "a"), ==, 2);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/foreign/files-are-named", test_files_are_named);
  g_test_add_func ("/import/foreign/look-alikes-are-read", test_look_alikes_are_read);
  return g_test_run ();
}
