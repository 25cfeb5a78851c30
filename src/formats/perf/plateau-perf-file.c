/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-perf-file.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define MAGIC G_GUINT64_CONSTANT (0x32454c4946524550)
#define FEATURE_BUILD_ID (1 << 2)
#define FEATURE_DIR_FORMAT (1 << 24)

typedef struct
{
  guint64 offset;
  guint64 size;
} Section;

/* A Section for each bit of @features follows the data. */
typedef struct
{
  guint64 magic;
  guint64 size;
  guint64 attribute_size;
  Section attributes;
  Section data;
  Section event_types;
  guint64 features[4];
} Header;

typedef struct
{
  guint32 type;
  guint16 flags;
  guint16 size;
} Record;

/* The binary's path follows. */
typedef struct
{
  Record record;
  gint32 pid;
  guint8 id[20];
  guint8 length; /* with HAS_ID_LENGTH */
  guint8 padding[3];
} BuildId;

#define HAS_ID_LENGTH (1 << 15)

static gboolean
read_at (FILE *file, guint64 offset, gpointer out, gsize size)
{
  return offset <= G_MAXINT64 && fseeko (file, (off_t)offset, SEEK_SET) == 0
         && fread (out, size, 1, file) == 1;
}

static guint64
measure (FILE *file)
{
  return fseeko (file, 0, SEEK_END) == 0 ? (guint64)MAX (ftello (file), 0) : 0;
}

static gboolean
fits (Section section, guint64 size)
{
  return section.offset <= size && section.size <= size - section.offset;
}

static gboolean
is_whole (FILE *file, const Header *header, guint64 size)
{
  guint64 offset = header->data.offset + header->data.size;

  if (!fits (header->data, size) || (header->data.size == 0 && size > offset))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (header->features); i++)
    for (guint64 bits = header->features[i]; bits != 0; bits &= bits - 1)
      {
        Section feature;

        if (!read_at (file, offset, &feature, sizeof feature) || !fits (feature, size))
          return FALSE;
        offset += sizeof feature;
      }
  return TRUE;
}

guint64
plateau_perf_find_truncation (const char *path)
{
  FILE *file = g_fopen (path, "rbe");
  Header header = { 0 };
  guint64 size;

  if (file == NULL)
    return 0;

  /* What perf writes to a pipe has a shorter header, which gives no sizes. */
  size = measure (file);
  if (!read_at (file, 0, &header, MIN (size, sizeof header)) || header.magic != MAGIC
      || header.size != sizeof header || (size >= sizeof header && is_whole (file, &header, size)))
    size = 0;
  return fclose (file) == 0 ? size : 0;
}

gboolean
plateau_perf_is_index (const char *path)
{
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  Header header;
  gboolean is_index;

  if (file == NULL)
    return FALSE;

  is_index = read_at (file, 0, &header, sizeof header) && header.magic == MAGIC
             && header.size == sizeof header && (header.features[0] & FEATURE_DIR_FORMAT) != 0;
  return fclose (file) == 0 && is_index;
}

static void
read_build_ids (FILE *file, Section section, GPtrArray *found)
{
  BuildId entry;

  for (guint64 at = 0;
       at < section.size && read_at (file, section.offset + at, &entry, sizeof entry)
       && entry.record.size > sizeof entry;
       at += entry.record.size)
    {
      g_autofree char *path = g_malloc0 (entry.record.size - sizeof entry + 1);
      gsize length = entry.record.flags & HAS_ID_LENGTH ? entry.length : sizeof entry.id;
      GString *id;

      if (fread (path, entry.record.size - sizeof entry, 1, file) != 1)
        return;
      id = g_string_new (NULL);
      for (gsize i = 0; i < MIN (length, sizeof entry.id); i++)
        g_string_append_printf (id, "%02x", entry.id[i]);
      g_ptr_array_add (found, g_steal_pointer (&path));
      g_ptr_array_add (found, g_string_free (id, FALSE));
    }
}

GPtrArray *
plateau_perf_read_build_ids (const char *path)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  FILE *file = g_fopen (path, "rbe");
  Section section;
  Header header;

  if (file == NULL)
    return found;

  if (read_at (file, 0, &header, sizeof header) && header.magic == MAGIC
      && header.size == sizeof header && header.features[0] & FEATURE_BUILD_ID
      && read_at (file,
                  header.data.offset + header.data.size
                      + sizeof section
                            * __builtin_popcountll (header.features[0] & (FEATURE_BUILD_ID - 1)),
                  &section, sizeof section))
    read_build_ids (file, section, found);
  (void)fclose (file);
  return found;
}

static gboolean
mend (FILE *file)
{
  guint64 end = measure (file);
  Header header;
  Record record;
  guint64 at;

  if (!read_at (file, 0, &header, sizeof header))
    return FALSE;

  if (header.data.size > 0 && fits (header.data, end))
    end = header.data.offset + header.data.size;
  for (at = header.data.offset; at < end && read_at (file, at, &record, sizeof record)
                                && record.size >= sizeof record && record.size <= end - at;)
    at += record.size;

  header.data.size = at - header.data.offset;
  memset (header.features, 0, sizeof header.features);
  return header.data.size > 0 && fseeko (file, 0, SEEK_SET) == 0
         && fwrite (&header, sizeof header, 1, file) == 1;
}

gboolean
plateau_perf_repair (const char *path)
{
  FILE *file = g_fopen (path, "r+be");
  gboolean mended;

  if (file == NULL)
    return FALSE;

  mended = mend (file);
  return fclose (file) == 0 && mended;
}
