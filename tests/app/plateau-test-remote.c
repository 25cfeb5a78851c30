/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-remote.h"

#define PREFIX "remote://"

G_DECLARE_FINAL_TYPE (RemoteStream, remote_stream, REMOTE, STREAM, GFileInputStream)
G_DECLARE_FINAL_TYPE (RemoteFile, remote_file, REMOTE, FILE, GObject)

struct _RemoteStream
{
  GFileInputStream parent_instance;
};

struct _RemoteFile
{
  GObject parent_instance;
};

static GThread *main_thread;
static int n_monitors;

static void remote_file_iface_init (GFileIface *iface);

G_DEFINE_FINAL_TYPE (RemoteStream, remote_stream, G_TYPE_FILE_INPUT_STREAM)
G_DEFINE_FINAL_TYPE_WITH_CODE (RemoteFile,
                               remote_file,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_FILE, remote_file_iface_init))

/* Takes over @local. */
static gpointer
wrap (GType type, gpointer local)
{
  GObject *remote = local != NULL ? g_object_new (type, NULL) : NULL;

  if (remote != NULL)
    g_object_set_data_full (remote, "local", local, g_object_unref);
  return remote;
}

static gpointer
unwrap (gconstpointer remote)
{
  return g_object_get_data ((GObject *)remote, "local");
}

static gpointer
reach (gpointer remote)
{
  g_assert_true (g_thread_self () != main_thread);
  return unwrap (remote);
}

static gssize
read_some (GInputStream *self, void *buffer, gsize count, GCancellable *cancellable, GError **error)
{
  return g_input_stream_read (reach (self), buffer, count, cancellable, error);
}

static void
remote_stream_class_init (RemoteStreamClass *klass)
{
  G_INPUT_STREAM_CLASS (klass)->read_fn = read_some;
}

static void
remote_stream_init (RemoteStream *self)
{
}

static GFile *
duplicate (GFile *self)
{
  return g_object_ref (self);
}

static guint
hash (GFile *self)
{
  return g_file_hash (unwrap (self));
}

static gboolean
equal (GFile *self, GFile *other)
{
  return g_file_equal (unwrap (self), unwrap (other));
}

static gboolean
is_native (GFile *self)
{
  return FALSE;
}

static gboolean
has_uri_scheme (GFile *self, const char *scheme)
{
  return g_str_equal (scheme, "remote");
}

static char *
get_uri_scheme (GFile *self)
{
  return g_strdup ("remote");
}

static char *
get_basename (GFile *self)
{
  return g_file_get_basename (unwrap (self));
}

static char *
get_path (GFile *self)
{
  return NULL;
}

static char *
get_uri (GFile *self)
{
  return remote_dup_uri (unwrap (self));
}

static GFile *
get_parent (GFile *self)
{
  return wrap (remote_file_get_type (), g_file_get_parent (unwrap (self)));
}

static gboolean
prefix_matches (GFile *self, GFile *inner)
{
  return g_file_has_prefix (unwrap (inner), unwrap (self));
}

static char *
get_relative_path (GFile *self, GFile *inner)
{
  return g_file_get_relative_path (unwrap (self), unwrap (inner));
}

static GFile *
resolve_relative_path (GFile *self, const char *path)
{
  return wrap (remote_file_get_type (), g_file_resolve_relative_path (unwrap (self), path));
}

static gboolean
refuse (GFile *self, const char *word, GIOErrorEnum code, GError **error)
{
  gboolean refused = strstr (g_file_peek_path (reach (self)), word) != NULL;

  if (refused)
    g_set_error (error, G_IO_ERROR, (int)code, "The place is %s", word);
  return refused;
}

static GFileEnumerator *
enumerate_children (GFile *self,
                    const char *attributes,
                    GFileQueryInfoFlags flags,
                    GCancellable *cancellable,
                    GError **error)
{
  return g_file_enumerate_children (reach (self), attributes, flags, cancellable, error);
}

static GFileInfo *
query_info (GFile *self,
            const char *attributes,
            GFileQueryInfoFlags flags,
            GCancellable *cancellable,
            GError **error)
{
  return g_file_query_info (reach (self), attributes, flags, cancellable, error);
}

static GFileInputStream *
open_stream (GFile *self, GCancellable *cancellable, GError **error)
{
  if (refuse (self, "unmounted", G_IO_ERROR_NOT_MOUNTED, error))
    return NULL;
  return wrap (remote_stream_get_type (), g_file_read (reach (self), cancellable, error));
}

static void
uncount (gpointer data)
{
  g_atomic_int_add (&n_monitors, -1);
}

static GFileMonitor *
monitor (GFile *self, GFileMonitorFlags flags, GCancellable *cancellable, GError **error)
{
  GFileMonitor *local = refuse (self, "unwatched", G_IO_ERROR_NOT_SUPPORTED, error)
                            ? NULL
                            : g_file_monitor (reach (self), flags, cancellable, error);

  if (local != NULL)
    {
      g_atomic_int_inc (&n_monitors);
      g_object_set_data_full (G_OBJECT (local), "counted", local, uncount);
    }
  return local;
}

static void
remote_file_iface_init (GFileIface *iface)
{
  iface->dup = duplicate;
  iface->hash = hash;
  iface->equal = equal;
  iface->is_native = is_native;
  iface->has_uri_scheme = has_uri_scheme;
  iface->get_uri_scheme = get_uri_scheme;
  iface->get_basename = get_basename;
  iface->get_path = get_path;
  iface->get_uri = get_uri;
  iface->get_parse_name = get_uri;
  iface->get_parent = get_parent;
  iface->prefix_matches = prefix_matches;
  iface->get_relative_path = get_relative_path;
  iface->resolve_relative_path = resolve_relative_path;
  iface->enumerate_children = enumerate_children;
  iface->query_info = query_info;
  iface->read_fn = open_stream;
  iface->monitor_dir = monitor;
  iface->monitor_file = monitor;
}

static void
remote_file_class_init (RemoteFileClass *klass)
{
}

static void
remote_file_init (RemoteFile *self)
{
}

static GFile *
look_up (GVfs *vfs, const char *uri, gpointer data)
{
  return wrap (remote_file_get_type (), g_file_new_for_path (uri + strlen (PREFIX)));
}

void
remote_register (void)
{
  main_thread = g_thread_self ();
  g_assert_true (g_vfs_register_uri_scheme (g_vfs_get_default (), "remote", look_up, NULL, NULL,
                                            look_up, NULL, NULL));
}

char *
remote_dup_uri (GFile *local)
{
  return g_strconcat (PREFIX, g_file_peek_path (local), NULL);
}

int
remote_count_monitors (void)
{
  return g_atomic_int_get (&n_monitors);
}
