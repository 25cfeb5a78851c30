/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gstdio.h>

#include "plateau-annotation.h"
#include "plateau-editor.h"
#include "plateau-elf.h"
#include "plateau-listing-view.h"
#include "plateau-settings.h"
#include "plateau-summary-item.h"
#include "plateau-test-layout.h"
#include "plateau-test-profile.h"
#include "plateau-test-widgets.h"

#ifdef HAVE_GTKSOURCEVIEW
#include <gtksourceview/gtksource.h>
#endif

#define STACKS                                                                                     \
  "main (/srv/app/main.py:3);work (/srv/app/work.py:139) 70\n"                                     \
  "main (/srv/app/main.py:3);work (/srv/app/work.py:12) 5\n"                                       \
  "main (/srv/app/main.py:3);work (/srv/app/work.py:250) 20\n"                                     \
  "main (/srv/app/main.py:3);builtin 1\n"

typedef struct
{
  PlateauWindow *window;
  PlateauPage *page;
  PlateauSourcePane *pane;
} Fixture;

static void
act (Fixture *f, const char *action)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (f->window), action));
  g_action_group_activate_action (G_ACTION_GROUP (f->window), action, NULL);
}

static void
select_function (Fixture *f, const char *name)
{
  plateau_view_state_select_function (
      plateau_pane_get_state (f->pane),
      plateau_test_find_function (plateau_pane_get_profile (f->pane), name));
}

static GtkTextView *
get_text (Fixture *f)
{
  return find_shown (f->pane, GTK_TYPE_TEXT_VIEW, NULL, FALSE);
}

static gboolean
says (Fixture *f, const char *text)
{
  return find_shown (f->pane, GTK_TYPE_LABEL, text, FALSE) != NULL;
}

/* Whether the cursor is in sight, on a line with that @gutter and that @code. */
static gboolean
is_at (Fixture *f, const char *gutter, const char *code)
{
  PlateauListingView *view = find_shown (f->pane, PLATEAU_TYPE_LISTING_VIEW, NULL, FALSE);
  g_autofree char *words = NULL;
  g_autofree char *line = NULL;
  GdkRectangle sight;
  GtkTextIter start;
  GtkTextIter end;
  guint32 row;
  int y;

  if (view == NULL)
    return FALSE;
  row = plateau_listing_view_get_row (view);
  words = plateau_listing_describe (plateau_listing_view_get (view), row);
  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (get_text (f)), &start, (int)row);
  end = start;
  if (!gtk_text_iter_ends_line (&end))
    gtk_text_iter_forward_to_line_end (&end);
  line = gtk_text_iter_get_text (&start, &end);
  gtk_text_view_get_visible_rect (get_text (f), &sight);
  gtk_text_view_get_line_yrange (get_text (f), &start, &y, NULL);
  return g_str_equal (words, gutter) && g_str_equal (line, code) && y >= sight.y
         && y < sight.y + sight.height;
}

/* Each line holds its number, and characters that a text view would break it at. */
static void
write_source (guint n_lines)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 1; i <= n_lines; i++)
    g_string_append_printf (text, "\tx\r=\u2029%u\r\n", i);
  desk_write ("work.py", text->str, -1);
}

static void
choose_folder (Fixture *f)
{
  g_autoptr (GFile) folder = g_file_get_parent (desk_file ("work.py"));

  act (f, "choose-source-folder");
  g_assert_true (desk_answer (folder));
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->window = desk_new_window ();
  f->page = desk_open (f->window, desk_write ("run.folded", STACKS, -1));
  desk_settle (f->page);
  desk_set_width (f->window, 1130);
  f->pane = plateau_explorer_get_source (plateau_window_get_explorer (f->window));
  write_source (300);
  desk_write ("main.py", "def main():\n  pass\n  work()\n", -1);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  desk_track (f->page);
  g_settings_reset (plateau_settings_get (), "source-folders");
  g_settings_reset (plateau_settings_get (), "source-pane-height");
  desk_clear ();
}

static void
test_summary_opens_it (Fixture *f, gconstpointer data)
{
  choose_folder (f);
  WAIT_UNTIL (find_shown (f->window, GTK_TYPE_LABEL, "work.py:139", FALSE));
  gtk_widget_activate (gtk_widget_get_ancestor (
      find_shown (f->window, GTK_TYPE_LABEL, "work.py:139", FALSE), PLATEAU_TYPE_SUMMARY_ITEM));
  WAIT_UNTIL (is_at (f, "Line: 139, Total: 70, Self: 70", "        x = 139"));

  act (f, "close-source");
  select_function (f, "main");
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (f->pane)));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (f->window), "open-in-editor"));
}

#ifdef __x86_64__
static void
test_instructions (Fixture *f, gconstpointer data)
{
  const char *source = g_file_peek_path (
      desk_write ("spin.s", ".type spin, @function\nspin: nop\nhlt\nret\n.size spin, 3\n", -1));
  const char *binary = g_file_peek_path (desk_file ("spin"));
  g_autoptr (GSubprocess) cc =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "cc", "-shared", "-nostdlib",
                        "-Wl,--build-id=0xabcdef01,-Ttext=0x1000", source, "-o", binary, NULL);
  g_autofree char *text = g_strdup_printf (
      "spin 1 0.5: PERF_RECORD_MMAP2 1/1: [0x7f0000000000(0x10000) @ 0 <abcdef01>]: r-xp %s\n"
      "spin 1 1.0: 7 cycles:\n\t1001 spin (%s)\n\n",
      binary, binary);
  g_auto (PlateauElfFacts) facts = { NULL };

  g_assert_true (g_subprocess_wait_check (cc, NULL, NULL));
  if (!plateau_elf_read_facts (binary, &facts))
    {
      g_test_skip ("This build cannot read binaries");
      return;
    }

  select_function (f, "work");
  act (f, "instructions");
  WAIT_UNTIL (says (f, "The profile has no addresses of machine code for this function."));
  act (f, "instructions");
  WAIT_UNTIL (get_text (f) != NULL);

  desk_track (f->page);
  f->page = desk_open (f->window, desk_write ("spin.txt", text, -1));
  desk_settle (f->page);
  f->pane = plateau_explorer_get_source (plateau_window_get_explorer (f->window));
  select_function (f, "spin");
  act (f, "instructions");
  WAIT_UNTIL (is_at (f, "Address: 1001, Total: 7, Self: 7", "  hlt"));
}
#endif

static void
test_steps_by_weight (Fixture *f, gconstpointer data)
{
  g_autofree char *place = NULL;

  choose_folder (f);
  select_function (f, "work");
  act (f, "next-hot-line");
  WAIT_UNTIL (is_at (f, "Line: 139, Total: 70, Self: 70", "        x = 139"));
  act (f, "next-hot-line");
  WAIT_UNTIL (is_at (f, "Line: 250, Total: 20, Self: 20", "        x = 250"));
  act (f, "previous-hot-line");
  act (f, "previous-hot-line");
  WAIT_UNTIL (is_at (f, "Line: 12, Total: 5, Self: 5", "        x = 12"));
  place = plateau_source_pane_dup_place (f->pane);
  g_assert_true (g_path_is_absolute (place) && g_str_has_suffix (place, "/work.py:12"));
}

static void
test_says_what_is_missing (Fixture *f, gconstpointer data)
{
  act (f, "source");
  g_assert_true (says (f, "Select a function"));
  select_function (f, "builtin");
  WAIT_UNTIL (is_at (f, "Total: 1, Self: 1", "No line recorded"));
  g_assert_true (says (f, "No lines were recorded"));
  select_function (f, "work");
  WAIT_UNTIL (is_at (f, "Line: 139, Total: 70, Self: 70", ""));
  g_assert_true (says (f, "was not found"));

  write_source (200);
  choose_folder (f);
  WAIT_UNTIL (is_at (f, "Line: 139, Total: 70, Self: 70", "        x = 139"));
  g_assert_true (says (f, "is shorter"));
  select_function (f, "main");
  WAIT_UNTIL (is_at (f, "Line: 3, Total: 96", "  work()"));
}

static void
test_large_files_are_cut (Fixture *f, gconstpointer data)
{
  g_autofree char *bundle = g_strnfill (4 << 20, 'x');

  write_source (100000);
  desk_write ("main.py", bundle, -1);
  choose_folder (f);
  select_function (f, "work");
  act (f, "show-source");
  WAIT_UNTIL (is_at (f, "Line: 139, Total: 70, Self: 70", "        x = 139"));
  g_assert_cmpint (gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (get_text (f))), <,
                   PLATEAU_MAX_LISTED_LINES);
  select_function (f, "main");
  WAIT_UNTIL (says (f, "is shorter"));
  g_assert_cmpint (gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (get_text (f))), <,
                   1000);
}

static void
test_comparison (Fixture *f, gconstpointer data)
{
  choose_folder (f);
  act (f, "compare");
  desk_answer (desk_write ("old.folded", "work (/srv/app/work.py:12) 200\n", -1));
  WAIT_UNTIL (g_action_group_get_action_enabled (G_ACTION_GROUP (f->window), "swap"));
  desk_settle (f->page);
  select_function (f, "work");
  act (f, "show-source");
  WAIT_UNTIL (is_at (f, "Line: 12, After: 5, Before: 200, Self After: 5, Self Before: 200",
                     "        x = 12"));
  desk_assert_fits (f->window, 360);
}

static void
test_keyboard (Fixture *f, gconstpointer data)
{
  GtkWidget *pane = GTK_WIDGET (f->pane);

  select_function (f, "work");
  act (f, "source");
  WAIT_UNTIL (get_text (f) != NULL && gtk_widget_is_focus (GTK_WIDGET (get_text (f))));
  WAIT_UNTIL (gtk_widget_get_height (pane) == 200);
  gtk_widget_activate_action (pane, "source.move-edge", "i", -20);
  WAIT_UNTIL (gtk_widget_get_height (pane) == 220);
  g_assert_cmpint (g_settings_get_int (plateau_settings_get (), "source-pane-height"), ==, 220);
  desk_assert_fits (f->window, 360);
  act (f, "source");
  g_assert_true (PLATEAU_IS_CANVAS (gtk_root_get_focus (GTK_ROOT (f->window))));
}

#ifdef HAVE_GTKSOURCEVIEW
static void
test_highlighting (Fixture *f, gconstpointer data)
{
  GtkSourceBuffer *buffer;

  choose_folder (f);
  select_function (f, "main");
  act (f, "show-source");
  WAIT_UNTIL (get_text (f));
  buffer = GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (get_text (f)));
  g_assert_true (g_str_has_prefix (
      gtk_source_language_get_id (gtk_source_buffer_get_language (buffer)), "python"));
  g_settings_set_string (plateau_settings_get (), "color-scheme", "dark");
  WAIT_UNTIL (
      g_str_equal (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (buffer)),
                   "Adwaita-dark"));
  g_settings_reset (plateau_settings_get (), "color-scheme");
}
#endif

/* A script of that name stands in for the editor, and writes down its arguments. */
static void
assert_editor_gets (const char *program, const char *options, const char *expected)
{
  const char *script = g_file_peek_path (desk_write (
      program, "#!/bin/sh\nprintf '%s|' \"$@\" >\"$0.new\"; mv \"$0.new\" \"$0.out\"", -1));
  g_autofree char *out = g_strconcat (script, ".out", NULL);
  g_autofree char *command = g_strdup_printf ("'%s' %s", script, options);
  g_autoptr (GAppInfo) editor = g_app_info_create_from_commandline (command, NULL, 0, NULL);
  g_auto (PlateauEditorCall) call = plateau_editor_call_new (editor, "/-a $(b) '%f;.c", 7);
  g_autofree char *arguments = NULL;

  g_chmod (script, 0700);
  g_assert_true (g_app_info_launch (call.app, &(GList){ call.file }, NULL, NULL));
  WAIT_UNTIL (g_file_get_contents (out, &arguments, NULL, NULL));
  g_assert_cmpstr (arguments, ==, expected);
  g_remove (out);
}

static void
test_editors (void)
{
  assert_editor_gets ("gvim", "-f", "-f|+7|/-a $(b) '%f;.c|");
  assert_editor_gets ("kate", "-b --", "-b|--line=7|/-a $(b) '%f;.c|");
  assert_editor_gets ("code", "", "--goto|/-a $(b) '%f;.c:7|");
  assert_editor_gets ("vi-like", "", "/-a $(b) '%f;.c|");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*run) (Fixture *f, gconstpointer data);
  } tests[] = {
    { "/source/the-summary-opens-it", test_summary_opens_it },
    { "/source/steps-by-weight", test_steps_by_weight },
    { "/source/says-what-is-missing", test_says_what_is_missing },
    { "/source/large-files-are-cut", test_large_files_are_cut },
    { "/source/comparison", test_comparison },
    { "/source/keyboard", test_keyboard },
#ifdef __x86_64__
    { "/source/instructions", test_instructions },
#endif
#ifdef HAVE_GTKSOURCEVIEW
    { "/source/highlighting", test_highlighting },
#endif
  };

  desk_init (&argc, &argv);
  desk_use_default_look ();
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);
  g_test_add_func ("/source/editors", test_editors);
  return desk_run_tests ();
}
