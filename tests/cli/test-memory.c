/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "plateau-test-cli.h"

/* Sanitizers map terabytes of addresses. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED TRUE
#elif defined(__has_feature)
#define IS_SANITIZED (__has_feature (address_sanitizer) || __has_feature (thread_sanitizer))
#else
#define IS_SANITIZED FALSE
#endif

#define BY_SETTING (-1)

typedef struct
{
  int resource; /* for setrlimit(), or BY_SETTING */
  guint megabytes;
} Cap;

static const struct
{
  const char *arguments;
  const char *output; /* NULL for the standard output */
} commands[] = {
  { "top in.folded" },
  { "top in.folded --invert" },
  { "diff in.folded in.folded" },
  { "export in.folded -o out.png --invert", "out.png" },
  { "export in.folded -o out.svg --view chart", "out.svg" },
  { "export in.folded -o out.html", "out.html" },
  { "export in.folded -o out.folded", "out.folded" },
  { "export in.folded -o out.speedscope.json", "out.speedscope.json" },
  { "export in.folded -o out.pb.gz", "out.pb.gz" },
};

static void
apply_cap (gpointer data)
{
  const Cap *cap = data;
  rlim_t bytes = (rlim_t)cap->megabytes * 1000000;

  if (cap->resource != BY_SETTING)
    setrlimit (cap->resource, &(struct rlimit){ bytes, bytes });
}

/* Returns the wait status. */
static int
spawn (const char *arguments, Cap cap, char **output, char **messages)
{
  g_autofree char *program = g_shell_quote (PLATEAU_CLI_PATH);
  g_autofree char *line = g_strjoin (" ", program, arguments, NULL);
  g_autofree char *setting = g_strdup_printf ("%u", cap.resource == BY_SETTING ? cap.megabytes : 0);
  g_auto (GStrv) env = g_environ_setenv (g_get_environ (), "PLATEAU_MEMORY_LIMIT", setting, TRUE);
  g_auto (GStrv) argv = NULL;
  int status;

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  g_assert_true (g_spawn_sync (NULL, argv, env, G_SPAWN_DEFAULT, apply_cap, &cap, output, messages,
                               &status, NULL));
  g_test_message ("%s within %u MB: %s", arguments, cap.megabytes, *messages);
  return status;
}

/* What the command made, or NULL if it was refused in good order. */
static GBytes *
run (guint command, Cap cap)
{
  const char *file = commands[command].output;
  g_autofree char *messages = NULL;
  g_autofree char *output = NULL;
  int status = spawn (commands[command].arguments, cap, &output, &messages);
  gsize length = strlen (output);

  g_assert_true (WIFEXITED (status));
  g_assert_null (strstr (messages, "Sanitizer"));
  if (WEXITSTATUS (status) != 0)
    {
      g_assert_cmpint (WEXITSTATUS (status), ==, 1);
      g_assert_nonnull (strstr (messages, "PLATEAU_MEMORY_LIMIT"));
      g_assert_cmpstr (output, ==, "");
      g_assert_false (file != NULL && g_file_test (file, G_FILE_TEST_EXISTS));
      return NULL;
    }
  if (file != NULL)
    {
      g_clear_pointer (&output, g_free);
      g_assert_true (g_file_get_contents (file, &output, &length, NULL));
      g_assert_no_errno (g_remove (file));
    }
  return g_bytes_new_take (g_steal_pointer (&output), length);
}

/* Little in these stacks is shared, so the trees are far larger than the file. */
static void
write_profile (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int line = 0; line < 10000; line++)
    for (int depth = 20; depth-- > 0;)
      g_string_append_printf (text, "f%d%s", g_rand_int_range (random, 0, 5000),
                              depth > 0 ? ";" : " 3\n");
  g_assert_true (g_file_set_contents ("in.folded", text->str, (gssize)text->len, NULL));
}

/* With less, the libraries cannot even be loaded. */
static Cap
find_least_cap (int resource)
{
  for (Cap cap = { resource, 2 };; cap.megabytes += 4)
    {
      g_autofree char *messages = NULL;
      g_autofree char *output = NULL;

      g_assert_cmpuint (cap.megabytes, <, 2000);
      if (spawn ("--version", cap, &output, &messages) == 0)
        return (Cap){ resource, cap.megabytes + (resource != BY_SETTING ? 4 : 0) };
    }
}

/* Each cap runs out at another step. */
static void
test_all_or_nothing (gconstpointer data)
{
  int resource = GPOINTER_TO_INT (data);
  Cap least;

  if (resource != BY_SETTING && IS_SANITIZED)
    {
      g_test_skip ("A sanitizer cannot run under this limit");
      return;
    }

  least = find_least_cap (resource);
  write_profile ();
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GBytes) expected = run (i, (Cap){ BY_SETTING, 0 });
      g_autoptr (GBytes) made = NULL;
      Cap cap = least;

      g_assert_nonnull (expected);
      while ((made = run (i, cap)) == NULL)
        {
          cap.megabytes += 4 + (cap.megabytes - least.megabytes) / (g_test_thorough () ? 50 : 3);
          g_assert_cmpuint (cap.megabytes, <, least.megabytes + 1000);
        }
      g_assert_cmpuint (cap.megabytes, >, least.megabytes);
      g_assert_true (g_bytes_equal (made, expected));
    }
  g_assert_no_errno (g_remove ("in.folded"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/cli/memory/setting", GINT_TO_POINTER (BY_SETTING), test_all_or_nothing);
  g_test_add_data_func ("/cli/memory/addresses", GINT_TO_POINTER (RLIMIT_AS), test_all_or_nothing);
  g_test_add_data_func ("/cli/memory/data", GINT_TO_POINTER (RLIMIT_DATA), test_all_or_nothing);
  return plateau_test_cli_run_tests ();
}
