/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-texture.h"

GdkTexture *
plateau_texture_new_take_surface (cairo_surface_t *surface)
{
  int width = cairo_image_surface_get_width (surface);
  int height = cairo_image_surface_get_height (surface);
  gsize size = (gsize)cairo_image_surface_get_stride (surface) * height;
  g_autoptr (GBytes) bytes = NULL;
  guint32 *pixels;

  cairo_surface_flush (surface);
  pixels = (guint32 *)(gpointer)cairo_image_surface_get_data (surface);
  /* cairo leaves the fourth byte of an RGB24 pixel undefined, and GTK 4.8 reads it as alpha. */
  for (gsize i = 0; i < size / sizeof *pixels; i++)
    pixels[i] |= 0xff000000;

  bytes = g_bytes_new_with_free_func (pixels, size, (GDestroyNotify)cairo_surface_destroy, surface);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, size / height);
}
