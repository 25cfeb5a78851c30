/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "plateau-budget.h"
#include "plateau-decoder.h"
#include "plateau-error.h"
#include "plateau-limits.h"
#include "plateau-units.h"

#define BUFFER_SIZE 65536
/* Enough for any magic number, and for a surrogate pair. */
#define LOOKAHEAD 4
/* Enough to tell UTF-16 that has no mark. */
#define SAMPLE_SIZE 512

typedef enum
{
  PLAIN,
  GZIP,
  ZSTD,
  UTF16_LE,
  UTF16_BE,
} Coding;

struct _PlateauDecoder
{
  PlateauReadFunc read;
  gpointer source;
  const PlateauDecoder *outermost; /* reads the file itself */
  guint64 n_taken;
  guint64 n_given;
  Coding coding;
  gboolean source_ended;
  gboolean unfinished; /* inside a gzip member or a zstd frame */
  z_stream gzip;
  ZSTD_DStream *zstd;
  char character[6]; /* as UTF-8; a read may end in the middle of it */
  int character_at;
  int character_length;
  gsize at;
  gsize length;
  guint8 buffer[BUFFER_SIZE];
};

static gboolean
look_ahead (PlateauDecoder *self, gsize wanted, GError **error)
{
  while (self->length - self->at < wanted && !self->source_ended)
    {
      gssize count;

      self->length -= self->at;
      memmove (self->buffer, self->buffer + self->at, self->length);
      self->at = 0;
      count =
          self->read (self->source, self->buffer + self->length, BUFFER_SIZE - self->length, error);
      if (count < 0)
        return FALSE;
      self->length += count;
      self->n_taken += count;
      self->source_ended = count == 0;
    }
  return TRUE;
}

/* Mostly ASCII, and no control characters. @low is where a unit has its low byte. */
static gboolean
looks_like_utf16 (const PlateauDecoder *self, gsize low)
{
  gsize n_units = MIN (self->length, SAMPLE_SIZE) / 2;
  gsize n_ascii = 0;

  for (gsize i = 0; i < n_units; i++)
    {
      guint unit = self->buffer[2 * i + 1 - low] << 8 | self->buffer[2 * i + low];

      if (unit < ' ' && !g_ascii_isspace (unit))
        return FALSE;
      n_ascii += unit < 0x80;
    }
  return n_ascii > 1 && n_ascii * 3 > n_units;
}

static void
choose_coding (PlateauDecoder *self)
{
  static const struct
  {
    const char *magic;
    gsize skip;
    Coding coding;
  } codings[] = {
    { "\x1f\x8b", 0, GZIP },         { "\x28\xb5\x2f\xfd", 0, ZSTD },
    { "\x50\x2a\x4d\x18", 0, ZSTD }, /* the skippable frame that pzstd starts with */
    { "\xef\xbb\xbf", 3, PLAIN },    { "\xff\xfe", 2, UTF16_LE },
    { "\xfe\xff", 2, UTF16_BE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (codings); i++)
    if (self->length >= strlen (codings[i].magic)
        && memcmp (self->buffer, codings[i].magic, strlen (codings[i].magic)) == 0)
      {
        self->coding = codings[i].coding;
        self->at = codings[i].skip;
        return;
      }

  if (looks_like_utf16 (self, 0))
    self->coding = UTF16_LE;
  else if (looks_like_utf16 (self, 1))
    self->coding = UTF16_BE;
}

/* In the words of the load's budget, which belongs to another thread. */
static void
set_memory_error (GError **error)
{
  PlateauBudget budget;

  plateau_budget_init (&budget);
  plateau_budget_refuse (&budget, PLATEAU_LIMIT_MEMORY);
  plateau_budget_check (&budget, error);
}

/* By default zstd refuses a window over 128 MiB, as `zstd --long=28` writes. Any that fits in the
 * room is taken here. The load's budget measures that room, so it has that much less to give. */
static ZSTD_DStream *
create_zstd (void)
{
  ZSTD_DStream *zstd = ZSTD_createDStream ();
  ZSTD_bounds bounds = ZSTD_dParam_getBounds (ZSTD_d_windowLogMax);
  int fitting = (int)g_bit_storage (plateau_memory_get_room () | PLATEAU_MEMORY_GRAIN) - 1;

  if (zstd != NULL)
    ZSTD_DCtx_setParameter (zstd, ZSTD_d_windowLogMax,
                            CLAMP (fitting, bounds.lowerBound, bounds.upperBound));
  return zstd;
}

PlateauDecoder *
plateau_decoder_new (PlateauReadFunc read, gpointer source, GError **error)
{
  g_autoptr (PlateauDecoder) self = g_new0 (PlateauDecoder, 1);

  self->read = read;
  self->source = source;
  self->outermost = self;
  if (!look_ahead (self, SAMPLE_SIZE, error))
    return NULL;

  choose_coding (self);
  if (self->coding == ZSTD)
    self->zstd = create_zstd ();
  if ((self->coding == ZSTD && self->zstd == NULL)
      || (self->coding == GZIP && inflateInit2 (&self->gzip, MAX_WBITS + 16) != Z_OK))
    {
      set_memory_error (error);
      return NULL;
    }
  return g_steal_pointer (&self);
}

PlateauDecoder *
plateau_decoder_new_inner (PlateauDecoder *outer, GError **error)
{
  PlateauDecoder *self = plateau_decoder_new (plateau_decoder_read, outer, error);

  if (self != NULL)
    self->outermost = outer->outermost;
  return self;
}

void
plateau_decoder_free (PlateauDecoder *self)
{
  if (self->coding == GZIP)
    inflateEnd (&self->gzip);
  ZSTD_freeDStream (self->zstd);
  g_free (self);
}

gboolean
plateau_decoder_is_compressed (const PlateauDecoder *self)
{
  return self->coding == GZIP || self->coding == ZSTD;
}

gboolean
plateau_decoder_is_cut (const PlateauDecoder *self)
{
  return self->unfinished || self->at < self->length;
}

static unsigned long long
get_file_offset (const PlateauDecoder *self)
{
  return self->outermost->n_taken - (self->outermost->length - self->outermost->at);
}

static gssize
fail_corrupt (const PlateauDecoder *self, const char *cause, GError **error)
{
  g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
               _ ("The %s data is corrupt near byte %llu (%s)"),
               self->coding == GZIP ? "gzip" : "zstd", get_file_offset (self), cause);
  return -1;
}

/* Each layer is held against the file, since an inner one can swallow what an outer one gives. */
static gboolean
check_expansion (const PlateauDecoder *self, GError **error)
{
  g_autofree char *limit = NULL;

  if (self->n_given <= PLATEAU_FREE_EXPANSION
      || self->n_given / PLATEAU_MAX_EXPANSION <= get_file_offset (self))
    return TRUE;

  limit = plateau_format_value (PLATEAU_MAX_EXPANSION, PLATEAU_UNIT_COUNT);
  g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE,
               _ ("The compressed data grows past the limit of %s times its size, at byte %llu. If "
                  "you trust the file, unpack it first"),
               limit, get_file_offset (self));
  return FALSE;
}

static gssize
step_gzip (PlateauDecoder *self, guint8 *out, gsize size, GError **error)
{
  z_stream *stream = &self->gzip;
  int status;

  /* Some writers pad the last member with zeros. */
  while (!self->unfinished && self->at < self->length && self->buffer[self->at] == 0)
    self->at++;
  if (!self->unfinished && self->at == self->length)
    return 0;

  stream->next_in = self->buffer + self->at;
  stream->avail_in = self->length - self->at;
  stream->next_out = out;
  stream->avail_out = MIN (size, G_MAXINT);
  status = inflate (stream, Z_NO_FLUSH);
  self->at = self->length - stream->avail_in;
  if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
    return fail_corrupt (self, stream->msg != NULL ? stream->msg : zError (status), error);

  self->unfinished = status != Z_STREAM_END;
  if (status == Z_STREAM_END)
    inflateReset (stream);
  return stream->next_out - out;
}

static gssize
step_zstd (PlateauDecoder *self, void *out, gsize size, GError **error)
{
  ZSTD_inBuffer from = { self->buffer, self->length, self->at };
  ZSTD_outBuffer to = { out, size, 0 };
  gsize status;

  if (!self->unfinished && self->at == self->length)
    return 0;

  status = ZSTD_decompressStream (self->zstd, &to, &from);
  if (ZSTD_getErrorCode (status) == ZSTD_error_frameParameter_windowTooLarge
      || ZSTD_getErrorCode (status) == ZSTD_error_memory_allocation)
    {
      set_memory_error (error);
      return -1;
    }
  if (ZSTD_isError (status))
    return fail_corrupt (self, ZSTD_getErrorName (status), error);

  self->at = from.pos;
  self->unfinished = status != 0;
  return (gssize)to.pos;
}

static gunichar
peek_unit (const PlateauDecoder *self)
{
  const guint8 *bytes = self->buffer + self->at;

  return self->coding == UTF16_LE ? bytes[1] << 8 | bytes[0] : bytes[0] << 8 | bytes[1];
}

/* Half a surrogate pair becomes U+FFFD, where iconv would give up. */
static gunichar
take_character (PlateauDecoder *self)
{
  gunichar first = peek_unit (self);
  gunichar second;

  self->at += 2;
  if ((first & 0xf800) != 0xd800)
    return first;

  second = self->length - self->at >= 2 ? peek_unit (self) : 0;
  if (first >= 0xdc00 || (second & 0xfc00) != 0xdc00)
    return 0xfffd;

  self->at += 2;
  return 0x10000 + ((first & 0x3ff) << 10) + (second & 0x3ff);
}

static gssize
step_utf16 (PlateauDecoder *self, guint8 *out, gsize size)
{
  gsize count = 0;

  while (count < size)
    {
      if (self->character_at == self->character_length)
        {
          if (self->length - self->at < (self->source_ended ? 2 : LOOKAHEAD))
            break;
          self->character_length = g_unichar_to_utf8 (take_character (self), self->character);
          self->character_at = 0;
        }
      out[count++] = self->character[self->character_at++];
    }
  return (gssize)count;
}

static gssize
read_plain (PlateauDecoder *self, guint8 *out, gsize size, GError **error)
{
  gsize count = MIN (size, self->length - self->at);

  if (count == 0)
    return self->source_ended ? 0 : self->read (self->source, out, size, error);

  memcpy (out, self->buffer + self->at, count);
  self->at += count;
  return (gssize)count;
}

gssize
plateau_decoder_read (gpointer decoder, guint8 *out, gsize size, GError **error)
{
  PlateauDecoder *self = decoder;

  if (self->coding == PLAIN)
    return read_plain (self, out, size, error);

  for (;;)
    {
      gssize count;
      gsize before;

      if (!look_ahead (self, LOOKAHEAD, error))
        return -1;

      before = self->at;
      if (self->coding == GZIP)
        count = step_gzip (self, out, size, error);
      else if (self->coding == ZSTD)
        count = step_zstd (self, out, size, error);
      else
        count = step_utf16 (self, out, size);

      if (count > 0)
        {
          self->n_given += count;
          return check_expansion (self, error) ? count : -1;
        }
      if (count < 0 || self->at == before)
        return count;
    }
}
