/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-clipboard.h"
#include "plateau-copy-table.h"
#include "plateau-widgets.h"

typedef struct
{
  const char *id;
  const char *label;
  const char *toast;
  char *(*write) (const PlateauTextTable *table);
} Style;

static const Style styles[] = {
  { "text", N_ ("Copy Table as _Text"), N_ ("Table copied as text"), plateau_text_table_to_text },
  { "csv", N_ ("Copy Table as CS_V"), N_ ("Table copied as CSV"), plateau_text_table_to_csv },
  { "markdown", N_ ("Copy Table as Mar_kdown"), N_ ("Table copied as Markdown"),
    plateau_text_table_to_markdown },
};

typedef struct
{
  const Style *style;
  GWeakRef widget; /* its tab may be closed meanwhile */
  PlateauTableMaker make;
  gpointer data;
  GDestroyNotify free_data;
} Copy;

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Copy *copy = data;
  g_autoptr (PlateauTextTable) table = copy->make (copy->data);

  g_task_return_pointer (task, copy->style->write (table), g_free);
}

static void
deliver (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree Copy *copy = data;
  g_autofree char *text = g_task_propagate_pointer (G_TASK (task), NULL);
  g_autoptr (GtkWidget) widget = g_weak_ref_get (&copy->widget);

  plateau_clipboard_set_text (text);
  if (widget != NULL && gtk_widget_get_root (widget) != NULL)
    plateau_widget_show_toast (widget, _ (copy->style->toast));

  g_weak_ref_clear (&copy->widget);
  if (copy->free_data != NULL)
    copy->free_data (copy->data);
}

void
plateau_copy_table (GtkWidget *widget,
                    const char *style,
                    PlateauTableMaker make,
                    gpointer data,
                    GDestroyNotify free_data)
{
  Copy *copy = g_new (Copy, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, deliver, copy);

  *copy = (Copy){ .style = styles, .make = make, .data = data, .free_data = free_data };
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (style, styles[i].id))
      copy->style = &styles[i];
  g_weak_ref_init (&copy->widget, widget);

  g_task_set_task_data (task, copy, NULL);
  g_task_run_in_thread (task, work);
}

GMenuModel *
plateau_copy_table_create_menu (void)
{
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    plateau_menu_append_choice (menu, _ (styles[i].label), "table.copy", styles[i].id);
  return G_MENU_MODEL (menu);
}
