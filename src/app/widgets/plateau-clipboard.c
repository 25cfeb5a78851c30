/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-clipboard.h"

/* GTK's own providers fail under X11 once text needs several transfers. The one for strings closes
 * the stream on the main thread, which then waits for itself. The one for bytes sends them in one
 * request, and the X server refuses those above 16 MB. This one streams the text in pieces. */
#define PLATEAU_TYPE_COPIED_TEXT (plateau_copied_text_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauCopiedText, plateau_copied_text, PLATEAU, COPIED_TEXT, GdkContentProvider)

struct _PlateauCopiedText
{
  GdkContentProvider parent_instance;

  GBytes *bytes;
};

G_DEFINE_FINAL_TYPE (PlateauCopiedText, plateau_copied_text, GDK_TYPE_CONTENT_PROVIDER)

/* GDK derives the X11 targets, such as UTF8_STRING and STRING, from the first. */
static GdkContentFormats *
ref_formats (GdkContentProvider *provider)
{
  return gdk_content_formats_parse ("text/plain;charset=utf-8 text/plain");
}

/* A paste under way. It reads only once the last piece is written: GDK loses a write that starts
 * in the callback of the one before, as with g_output_stream_splice_async() in current GLib. */
typedef struct
{
  GInputStream *from;
  GOutputStream *to;
  char piece[65536];
} Transfer;

static void
free_transfer (gpointer data)
{
  g_autofree Transfer *transfer = data;

  g_object_unref (transfer->from);
  g_object_unref (transfer->to);
}

static void read_piece (GTask *task);

static void
on_written (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;

  if (g_output_stream_write_all_finish (G_OUTPUT_STREAM (stream), result, NULL, &error))
    read_piece (task);
  else
    g_task_return_error (task, error);
}

static void
on_read (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Transfer *transfer = g_task_get_task_data (task);
  GError *error = NULL;
  gssize length = g_input_stream_read_finish (G_INPUT_STREAM (stream), result, &error);

  if (length < 0)
    g_task_return_error (task, error);
  else if (length == 0)
    g_task_return_boolean (task, TRUE);
  else
    g_output_stream_write_all_async (transfer->to, transfer->piece, length, G_PRIORITY_DEFAULT,
                                     g_task_get_cancellable (task), on_written,
                                     g_object_ref (task));
}

static void
read_piece (GTask *task)
{
  Transfer *transfer = g_task_get_task_data (task);

  g_input_stream_read_async (transfer->from, transfer->piece, sizeof transfer->piece,
                             G_PRIORITY_DEFAULT, g_task_get_cancellable (task), on_read,
                             g_object_ref (task));
}

static void
write_async (GdkContentProvider *provider,
             const char *mime_type,
             GOutputStream *stream,
             int priority,
             GCancellable *cancellable,
             GAsyncReadyCallback callback,
             gpointer data)
{
  g_autoptr (GInputStream) text =
      g_memory_input_stream_new_from_bytes (PLATEAU_COPIED_TEXT (provider)->bytes);
  g_autoptr (GTask) task = g_task_new (provider, cancellable, callback, data);
  Transfer *transfer = g_new (Transfer, 1);

  /* For the Latin-1 targets of X11, GDK's converter garbles the text and does not stream it. */
  if (G_IS_CONVERTER_OUTPUT_STREAM (stream))
    {
      g_autoptr (GCharsetConverter) latin1 = g_charset_converter_new ("ISO-8859-1", "UTF-8", NULL);
      g_autoptr (GInputStream) utf8 = g_steal_pointer (&text);

      g_charset_converter_set_use_fallback (latin1, TRUE);
      text = g_converter_input_stream_new (utf8, G_CONVERTER (latin1));
      stream = g_filter_output_stream_get_base_stream (G_FILTER_OUTPUT_STREAM (stream));
    }
  transfer->from = g_steal_pointer (&text);
  transfer->to = g_object_ref (stream);
  g_task_set_task_data (task, transfer, free_transfer);
  read_piece (task);
}

static gboolean
write_finish (GdkContentProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

/* A paste within Plateau then needs no pipe between two threads. */
static gboolean
get_value (GdkContentProvider *provider, GValue *value, GError **error)
{
  gsize length;
  const char *text = g_bytes_get_data (PLATEAU_COPIED_TEXT (provider)->bytes, &length);

  if (!G_VALUE_HOLDS_STRING (value))
    return GDK_CONTENT_PROVIDER_CLASS (plateau_copied_text_parent_class)
        ->get_value (provider, value, error);
  g_value_take_string (value, length > 0 ? g_strndup (text, length) : g_strdup (""));
  return TRUE;
}

static void
plateau_copied_text_finalize (GObject *object)
{
  g_bytes_unref (PLATEAU_COPIED_TEXT (object)->bytes);
  G_OBJECT_CLASS (plateau_copied_text_parent_class)->finalize (object);
}

static void
plateau_copied_text_class_init (PlateauCopiedTextClass *klass)
{
  GdkContentProviderClass *provider_class = GDK_CONTENT_PROVIDER_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plateau_copied_text_finalize;
  provider_class->get_value = get_value;
  provider_class->ref_formats = ref_formats;
  provider_class->write_mime_type_async = write_async;
  provider_class->write_mime_type_finish = write_finish;
}

static void
plateau_copied_text_init (PlateauCopiedText *self)
{
}

static GdkClipboard *
get_clipboard (void)
{
  return gdk_display_get_clipboard (gdk_display_get_default ());
}

void
plateau_clipboard_set_text (const char *text)
{
  g_autoptr (PlateauCopiedText) copied = g_object_new (PLATEAU_TYPE_COPIED_TEXT, NULL);

  copied->bytes = g_bytes_new (text, strlen (text));
  gdk_clipboard_set_content (get_clipboard (), GDK_CONTENT_PROVIDER (copied));
}

/* GTK encodes and streams an image on a worker. */
void
plateau_clipboard_set_image (GdkTexture *image)
{
  gdk_clipboard_set_texture (get_clipboard (), image);
}
