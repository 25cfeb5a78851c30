/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-keys.h"
#include "plateau-test-desk.h"

/* Holds the shortcuts window to the keys that work. Keys are named as gtk_accelerator_name() does.
 */

/* These pan by their place on the keyboard, so they are known by their codes. */
static const guint pan_codes[] = { ['w'] = 25, ['a'] = 38, ['s'] = 39, ['d'] = 40 };

static GHashTable *
new_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
add_name (GHashTable *set, const char *name)
{
  GdkModifierType modifiers;
  guint key;

  g_assert_true (gtk_accelerator_parse (name, &key, &modifiers));
  g_hash_table_add (set, gtk_accelerator_name (key, modifiers));
}

static GHashTable *
read_listed (void)
{
  g_autoptr (GtkBuilder) builder = plateau_keys_build_overview ();
  g_autoptr (GSList) objects = gtk_builder_get_objects (builder);
  GHashTable *set = new_set ();

  for (GSList *link = objects; link != NULL; link = link->next)
    if (GTK_IS_SHORTCUTS_SHORTCUT (link->data))
      {
        g_autofree char *text = NULL;
        g_auto (GStrv) names = NULL;

        g_object_get (link->data, "accelerator", &text, NULL);
        /* Of a range such as <Alt>1...9, the first. */
        names = g_regex_split_simple (" |\\.\\.\\.\\w+", text, 0, 0);
        for (guint i = 0; names[i] != NULL && *names[i] != '\0'; i++)
          add_name (set, names[i]);
      }
  gtk_window_destroy (GTK_WINDOW (gtk_builder_get_object (builder, "help_overlay")));
  return set;
}

static void
add_shortcuts (GHashTable *ours, GHashTable *libraries, GListModel *shortcuts)
{
  for (guint i = 0; i < g_list_model_get_n_items (shortcuts); i++)
    {
      g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (shortcuts, i);
      g_autofree char *action = gtk_shortcut_action_to_string (gtk_shortcut_get_action (shortcut));
      g_autofree char *text = gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut));
      g_auto (GStrv) names = g_strsplit (text, "|", -1);
      gboolean own = g_regex_match_simple ("^action\\((app|win|tree|table)\\.", action, 0, 0);

      for (guint j = 0; names[j] != NULL; j++)
        if (own || gtk_accelerator_parse (names[j], NULL, NULL))
          add_name (own ? ours : libraries, names[j]);
    }
}

static void
try_key (GHashTable *set, gpointer controller, guint key, GdkModifierType modifiers)
{
  guint code = key < G_N_ELEMENTS (pan_codes) ? pan_codes[key] : 0;
  gboolean handled;

  g_signal_emit_by_name (controller, "key-pressed", key, code, modifiers, &handled);
  if (handled)
    g_hash_table_add (set, gtk_accelerator_name (key, modifiers));
}

/* What a function handles can only be found by pressing every key. */
static void
press_keys (GHashTable *ours, GHashTable *shifted, gpointer controller)
{
  for (guint key = ' '; key < GDK_KEY_Delete; key = key == '~' ? 0xff00 : key + 1)
    {
      try_key (ours, controller, key, 0);
      try_key (shifted, controller, key, GDK_SHIFT_MASK);
    }
}

static void
read_working (PlateauWindow *window, GHashTable *ours, GHashTable *others)
{
  g_autoptr (GPtrArray) widgets = desk_list_widgets (window);

  g_ptr_array_set_free_func (widgets, g_object_unref);
  for (guint i = 0; i < widgets->len; i++)
    g_object_ref (widgets->pdata[i]);

  for (guint i = 0; i < widgets->len; i++)
    {
      g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widgets->pdata[i]);
      gboolean own = widgets->pdata[i] != window
                     && g_str_has_prefix (G_OBJECT_TYPE_NAME (widgets->pdata[i]), "Plateau");

      for (guint j = 0; j < g_list_model_get_n_items (controllers); j++)
        {
          g_autoptr (GObject) controller = g_list_model_get_item (controllers, j);

          if (GTK_IS_SHORTCUT_CONTROLLER (controller))
            add_shortcuts (ours, others, G_LIST_MODEL (controller));
          else if (own && GTK_IS_EVENT_CONTROLLER_KEY (controller))
            press_keys (ours, others, controller);
        }
    }
}

/* The keypad, the key that has + over it, and keys that say on them what they do. */
static gboolean
is_twin (const char *name)
{
  return g_regex_match_simple ("KP_|equal$|^(XF86)?(Back|Forward)$|^<Shift>Insert$", name, 0, 0);
}

static void
test_list_is_whole_and_true (void)
{
  PlateauWindow *window = desk_new_window ();
  PlateauPage *page = desk_open (window, desk_data ("vernier/before.json.gz"));
  g_autoptr (GHashTable) listed = read_listed ();
  g_autoptr (GHashTable) ours = new_set ();
  g_autoptr (GHashTable) others = new_set ();
  GHashTableIter iter;
  gpointer name;

  desk_settle (page);
  WAIT_UNTIL (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "zoom-in"));
  read_working (window, ours, others);
  g_action_group_activate_action (G_ACTION_GROUP (window), "view", g_variant_new_string ("tree"));
  desk_settle (page);
  read_working (window, ours, others);
  g_action_group_activate_action (G_ACTION_GROUP (window), "search", NULL);
  read_working (window, ours, others);

  /* One from each source: the application, the window, the graph and the call tree. */
  g_assert_true (g_hash_table_contains (ours, "F1") && g_hash_table_contains (ours, "<Control>v")
                 && g_hash_table_contains (ours, "w") && g_hash_table_contains (ours, "asterisk"));

  for (g_hash_table_iter_init (&iter, ours); g_hash_table_iter_next (&iter, &name, NULL);)
    if (!g_hash_table_contains (listed, name) && !is_twin (name))
      g_test_fail_printf ("%s is not listed", (char *)name);
  for (g_hash_table_iter_init (&iter, listed); g_hash_table_iter_next (&iter, &name, NULL);)
    if (!g_hash_table_contains (ours, name) && !g_hash_table_contains (others, name))
      g_test_fail_printf ("%s is listed, but does nothing", (char *)name);
  desk_clear ();
}

int
main (int argc, char **argv)
{
  desk_init (&argc, &argv);
  g_test_add_func ("/shortcuts/list-is-whole-and-true", test_list_is_whole_and_true);
  return desk_run_tests ();
}
