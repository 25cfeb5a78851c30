/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <dlfcn.h>

#include "plateau-selection-menu.h"
#include "plateau-test-layout.h"
#include "plateau-widgets.h"

/* However long the texts of a profile are, Pango gets only what can be shown. */

#define LENGTH 20000
#define N_FIELDS 300
/* Tooltips break a paragraph into lines. */
#define LIMIT (PLATEAU_PARAGRAPH_CHARS * 11 / 10)

static int n_long_texts;

/* Takes the place of Pango's function, for GTK too. */
__attribute__ ((visibility ("default"))) void
pango_layout_set_text (PangoLayout *layout, const char *text, int length)
{
  void (*real) (PangoLayout *, const char *, int);
  gpointer symbol = dlsym (RTLD_NEXT, "pango_layout_set_text");
  glong n_chars = text != NULL ? g_utf8_strlen (text, length) : 0;

  if (n_chars > LIMIT)
    g_error ("%ld characters were to be shaped: %.40s", n_chars, text);
  if (n_chars > PLATEAU_LINE_CHARS)
    g_atomic_int_inc (&n_long_texts);
  memcpy ((gpointer)&real, (gpointer)&symbol, sizeof real);
  real (layout, text, length);
}

/* Each "@" becomes a long word. */
static GFile *
write_long (const char *name, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (pattern);
  g_autofree char *word = g_strnfill (LENGTH, 'w');

  g_string_replace (text, "@", word, 0);
  return desk_write (name, text->str, -1);
}

static GFile *
write_trace (void)
{
  g_autoptr (GString) text =
      g_string_new ("[{'ph':'M','pid':1,'tid':1,'name':'thread_name','args':{'name':'thread@'}},"
                    "{'ph':'M','pid':1,'tid':1,'name':'process_name','args':{'name':'process@'}},"
                    "{'ph':'C','pid':1,'tid':1,'ts':0,'name':'counter@','args':{'level':1}},"
                    "{'ph':'C','pid':1,'tid':1,'ts':900,'name':'counter@','args':{'level':2}},"
                    "{'ph':'X','pid':2,'tid':2,'ts':5,'dur':100,'name':'other@','cat':'kind@'},"
                    "{'ph':'X','pid':1,'tid':1,'ts':10,'dur':800,'name':'inner@','cat':'kind@'},"
                    "{'ph':'X','pid':1,'tid':1,'ts':0,'dur':900,'name':'outer@','cat':'kind@',"
                    "'args':{'key@':'value@'");

  for (int i = 1; i < N_FIELDS; i++)
    g_string_append_printf (text, ",'key%d':%d", i, i);
  g_string_append (text, "}}]");
  return write_long ("trace.json", g_strdelimit (text->str, "'", '"'));
}

static GFile *
write_callgrind (void)
{
  return write_long ("callgrind.out",
                     "# callgrind format\ncreator: tool@\nevents: First@ Second@\n"
                     "ob=binary@\nfl=file@.c\nfn=outer@\n1 10 1\ncfn=inner@\ncalls=1 2\n1 80 1\n"
                     "fn=inner@\n2 80 1\n");
}

/* Hidden labels and tooltips too, which Pango sees only later. */
static void
check_widgets (PlateauWindow *window, PlateauPage *page)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  desk_settle (page);
  desk_wait_for_frame (window);
  g_ptr_array_add (widgets, window);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i];
      const char *tooltip = gtk_widget_get_tooltip_text (widget);
      const char *text = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget)) : "";

      g_assert_cmpint (g_utf8_strlen (tooltip != NULL ? tooltip : "", -1), <=, LIMIT);
      g_assert_cmpint (g_utf8_strlen (text, -1), <=, LIMIT);
      /* Wrapping after each character takes quadratic time. */
      if (strlen (text) > PLATEAU_LINE_CHARS && gtk_label_get_wrap (GTK_LABEL (widget)))
        g_assert_cmpint (gtk_label_get_width_chars (GTK_LABEL (widget)), >=, 20);
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (widgets, child);
    }
}

static void
check_popovers (PlateauWindow *window, PlateauPage *page)
{
  GtkWidget *explorer = GTK_WIDGET (plateau_page_get_explorer (page));
  g_autoptr (GPtrArray) widgets = NULL;

  plateau_selection_menu_popup (
      explorer, plateau_pane_get_analysis (plateau_window_get_explorer (window)), 9, 9, NULL);
  check_widgets (window, page);
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_last_child (explorer)));
  WAIT_UNTIL (!GTK_IS_POPOVER (gtk_widget_get_last_child (explorer)));

  widgets = desk_list_widgets (page);
  g_ptr_array_set_free_func (widgets, g_object_unref);
  for (guint i = 0; i < widgets->len; i++)
    g_object_ref (widgets->pdata[i]);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_MENU_BUTTON (widgets->pdata[i]) && gtk_widget_get_mapped (widgets->pdata[i]))
      {
        gtk_menu_button_popup (widgets->pdata[i]);
        check_widgets (window, page);
        gtk_menu_button_popdown (widgets->pdata[i]);
      }
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **)text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
check_profile (GFile *file)
{
  static const char *const views[] = { "chart", "markers", "callers", "tree", "flame" };
  PlateauWindow *window = desk_new_window ();
  GActionGroup *actions = G_ACTION_GROUP (window);
  PlateauPage *page = desk_open (window, file);
  const PlateauResult *result = desk_settle (page);
  PlateauViewState *state = plateau_pane_get_state (plateau_window_get_explorer (window));
  gboolean has_markers = result->profile->n_markers > 0;
  g_autoptr (PlateauQuery) query = plateau_query_copy (result->query);
  g_autofree char *name = NULL;

  g_atomic_int_set (&n_long_texts, 0);
  plateau_view_state_select_function (state, result->functions[0]);
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_action_group_activate_action (actions, "view", g_variant_new_string (views[i]));
      check_widgets (window, page);
    }
  for (guint i = 0; desk_show_panel_page (page, i); i++)
    check_widgets (window, page);
  check_popovers (window, page);

  g_action_group_activate_action (actions, "copy-name", NULL);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, on_text_read,
                                 (gpointer)&name);
  WAIT_UNTIL (name != NULL);
  g_assert_cmpuint (strlen (name), ==, strlen ("inner") + LENGTH);

  query->tracks = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_array_set_size (query->tracks, 1);
  plateau_view_state_set_query (state, query);
  check_widgets (window, page);
  g_action_group_activate_action (actions, "focus", NULL);
  check_widgets (window, page);
  if (has_markers)
    {
      plateau_view_state_select_marker (state, 0);
      check_widgets (window, page);
      g_assert_null (desk_find_label (window, "key299: 299"));
      g_assert_nonnull (desk_find_label (window, "key99: 99"));
      g_action_group_activate_action (actions, "during-group", NULL);
      check_widgets (window, page);
    }
  g_assert_cmpint (g_atomic_int_get (&n_long_texts), >, 0);
  desk_clear ();
}

static void
test_trace (void)
{
  check_profile (write_trace ());
}

static void
test_call_graph (void)
{
  check_profile (write_callgrind ());
}

int
main (int argc, char **argv)
{
  desk_init (&argc, &argv);
  desk_use_default_look ();
  g_test_add_func ("/long-text/tracks-markers-and-counters", test_trace);
  g_test_add_func ("/long-text/files-modules-and-metrics", test_call_graph);
  return desk_run_tests ();
}
