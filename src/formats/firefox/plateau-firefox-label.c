/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-label.h"

/* Labels reach JSON and are grouped by their text, so they do not follow the locale. */
static void
append_number (GString *label, const char *format, double number, const char *unit)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (label, g_ascii_formatd (buffer, sizeof buffer, format, number));
  g_string_append (label, unit);
}

static void
append_field (const FirefoxMeta *meta, const PlateauField *field, GString *label)
{
  static const char *const units[] = { [PLATEAU_FIELD_MILLISECONDS] = " ms",
                                       [PLATEAU_FIELD_MICROSECONDS] = " µs",
                                       [PLATEAU_FIELD_NANOSECONDS] = " ns",
                                       [PLATEAU_FIELD_BYTES] = " B" };

  if (field->type == PLATEAU_FIELD_STRING || field->type == PLATEAU_FIELD_JSON)
    g_string_append (label, plateau_text (meta->builder, field->text));
  else if (field->type == PLATEAU_FIELD_BOOLEAN)
    g_string_append (label, field->number != 0 ? "true" : "false");
  else if (field->type == PLATEAU_FIELD_FRACTION)
    append_number (label, "%.4g", field->number * 100, "%");
  else if (field->type == PLATEAU_FIELD_HEXADECIMAL && field->number >= 0 && field->number < 0x1p64)
    g_string_append_printf (label, "0x%" G_GINT64_MODIFIER "x", (guint64)field->number);
  else if (field->type < G_N_ELEMENTS (units) && units[field->type] != NULL)
    append_number (label, "%.15g", round (field->number * 1000) / 1000, units[field->type]);
  else
    append_number (label, "%.15g", field->number, "");
}

/* @choices is "'a' : 'b'". */
static void
append_choice (const PlateauField *field, const char *choices, GString *label)
{
  g_auto (GStrv) parts = g_strsplit (choices, "'", 5);
  gboolean truthy = field != NULL && (field->text != 0 || field->number != 0);

  if (g_strv_length (parts) == 5)
    g_string_append (label, parts[truthy ? 1 : 3]);
}

static void
append_data (const FirefoxLabelSource *source, char *key, GString *label)
{
  char *question = strchr (key, '?');
  const PlateauField *field;

  if (question != NULL)
    *question = '\0';
  field = plateau_fields_find (source->meta->builder, source->fields, g_strchomp (key));

  if (question != NULL)
    append_choice (field, question + 1, label);
  else if (field != NULL)
    append_field (source->meta, field, label);
}

static void
append_time (gint64 nanoseconds, GString *label)
{
  append_number (label, "%.15g", round ((double)nanoseconds / 1000) / 1000, " ms");
}

static void
append_hole (const FirefoxLabelSource *source, char *hole, GString *label)
{
  const PlateauMarker *marker = source->marker;

  if (g_str_has_prefix (hole, "marker.data."))
    append_data (source, hole + strlen ("marker.data."), label);
  else if (g_str_equal (hole, "marker.name"))
    g_string_append (label, plateau_text (source->meta->builder, marker->name));
  else if (g_str_equal (hole, "marker.category"))
    g_string_append (label, source->category);
  else if (g_str_equal (hole, "marker.start"))
    append_time (marker->start, label);
  else if (g_str_equal (hole, "marker.end"))
    append_time (marker->end, label);
  else if (g_str_equal (hole, "marker.duration"))
    append_time (marker->end - marker->start, label);
}

void
plateau_firefox_expand_label (const FirefoxLabelSource *source,
                              const char *template,
                              GString *label)
{
  const char *open;
  const char *close;

  g_string_truncate (label, 0);
  while ((open = strchr (template, '{')) && (close = strchr (open, '}')))
    {
      g_autofree char *hole = g_strndup (open + 1, close - open - 1);

      g_string_append_len (label, template, open - template);
      append_hole (source, g_strstrip (hole), label);
      template = close + 1;
    }
  g_string_append (label, template);
  g_string_truncate (label, strlen (g_strstrip (label->str)));
}

guint32
plateau_firefox_guess_label (const FirefoxLabelSource *source, gboolean in_schema_order)
{
  static const char *const telling[] = { "sql", "URI", "name", "eventType", "message", NULL };
  static const char *const dull[] = { "category", "interval", NULL };
  const PlateauField *fields = source->fields->data;
  PlateauBuilder *builder = source->meta->builder;
  guint32 label;

  for (guint i = 0; !in_schema_order && telling[i] != NULL; i++)
    if ((label = plateau_fields_get_string (builder, source->fields, telling[i])) != 0)
      return label;

  for (gsize i = 0; i < source->fields->len; i++)
    if (fields[i].type == PLATEAU_FIELD_STRING && fields[i].text != 0
        && !g_strv_contains (dull, plateau_text (builder, fields[i].key)))
      return fields[i].text;
  return 0;
}
