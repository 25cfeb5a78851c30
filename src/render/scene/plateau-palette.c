/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-palette.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"

/* Dark fills stay under this brightness, so that light labels keep a contrast of 4.5:1. */
#define DARK_BRIGHTNESS_LIMIT 0.175

/* Hues in degrees. A module moves its family's hue a little, and a function moves it further. */
typedef struct
{
  double hue;
  double module_spread;
  double function_spread;
  double light_saturation;
  double dark_saturation;
} Family;

static const Family module_families[] = {
  [PLATEAU_MODULE_OWN] = { 31, 5, 13, 0.94, 0.64 },
  [PLATEAU_MODULE_LOCAL] = { 208, 8, 7, 0.64, 0.38 },
  [PLATEAU_MODULE_DEPENDENCY] = { 145, 28, 8, 0.42, 0.27 },
  [PLATEAU_MODULE_RUNTIME] = { 230, 170, 6, 0.12, 0.08 },
  [PLATEAU_MODULE_KERNEL] = { 4, 0, 5, 0.58, 0.38 },
};
static const Family jit_family = { 250, 0, 8, 0.58, 0.28 };
static const Family gc_family = { 72, 0, 6, 0.52, 0.42 };

static const Family marker_families[] = {
  { 208, 0, 0, 0.70, 0.45 }, { 30, 0, 0, 0.94, 0.64 }, { 145, 0, 0, 0.45, 0.32 },
  { 250, 0, 0, 0.62, 0.32 }, { 46, 0, 0, 0.88, 0.62 }, { 182, 0, 0, 0.48, 0.42 },
};
static const Family pause_family = { 4, 0, 0, 0.85, 0.55 };

const PlateauTheme *
plateau_palette_get_theme (gboolean dark)
{
  static const PlateauTheme light_theme = { 0xffffff, 0x1f1f24, 0x5e5e64, 0xececee, 0xebebed };
  static const PlateauTheme dark_theme = { 0x1e1e1e, 0xf6f6f6, 0xababaf, 0x2e2e30, 0x333336 };

  return dark ? &dark_theme : &light_theme;
}

PlateauColor
plateau_color_mix (PlateauColor from, PlateauColor to, double share)
{
  guint32 part = (guint32)(share * 256);
  guint32 red_blue = (from & 0xff00ff) * (256 - part) + (to & 0xff00ff) * part;
  guint32 green = (from & 0xff00) * (256 - part) + (to & 0xff00) * part;

  return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Names that differ in one letter must still get unrelated bits. */
static guint32
hash_name (const char *name)
{
  guint32 hash = g_str_hash (name);

  hash = (hash ^ hash >> 16) * 0x45d9f3bU;
  hash = (hash ^ hash >> 16) * 0x45d9f3bU;
  return hash ^ hash >> 16;
}

/* The low byte of @bits, from -1 to 1. */
static double
spread (guint32 bits)
{
  return (bits & 0xff) / 127.5 - 1;
}

/* @shade runs from -1, the darkest, to 1. */
static PlateauColor
make_color (const Family *family, double hue_shift, double shade, gboolean dark)
{
  static const double phases[] = { 0, 8, 4 };
  static const double brightness_shares[] = { 0.2126, 0.7152, 0.0722 };
  double lightness = dark ? 0.32 + 0.035 * shade : 0.77 + 0.045 * shade;
  double saturation = dark ? family->dark_saturation : family->light_saturation;
  double reach = saturation * MIN (lightness, 1 - lightness);
  double channels[3];
  double brightness = 0;
  double gain = 255;
  PlateauColor color = 0;

  for (int i = 0; i < 3; i++)
    {
      double k = phases[i] + (family->hue + hue_shift) / 30;

      k -= 12 * floor (k / 12);
      channels[i] = lightness - reach * CLAMP (MIN (k - 3, 9 - k), -1, 1);
      brightness += brightness_shares[i] * channels[i] * channels[i];
    }
  if (dark && brightness > DARK_BRIGHTNESS_LIMIT)
    gain *= sqrt (DARK_BRIGHTNESS_LIMIT / brightness);
  for (int i = 0; i < 3; i++)
    color = color << 8 | (guint32)(channels[i] * gain);
  return color;
}

static const Family *
get_category_family (const PlateauProfile *profile, guint16 category)
{
  switch (category == 0 ? PLATEAU_CATEGORY_OTHER : profile->categories[category].kind)
    {
    case PLATEAU_CATEGORY_KERNEL:
      return &module_families[PLATEAU_MODULE_KERNEL];
    case PLATEAU_CATEGORY_JIT:
      return &jit_family;
    case PLATEAU_CATEGORY_GC:
      return &gc_family;
    default:
      return NULL;
    }
}

static double
get_module_shift (const PlateauProfile *profile, const PlateauModule *module)
{
  if (module->name == 0)
    return 0;
  return module_families[module->kind].module_spread
         * spread (hash_name (plateau_profile_string (profile, module->name)));
}

PlateauColor
plateau_palette_get_module_color (const PlateauProfile *profile, guint32 module, gboolean dark)
{
  const PlateauModule *entry = &profile->modules[module];

  return make_color (&module_families[entry->kind], get_module_shift (profile, entry), 0, dark);
}

PlateauColor
plateau_palette_get_function_color (const PlateauProfile *profile,
                                    guint32 function,
                                    guint16 category,
                                    gboolean dark)
{
  const PlateauModule *module = &profile->modules[profile->functions[function].module];
  const Family *family = get_category_family (profile, category);
  guint32 hash = hash_name (plateau_profile_get_function_name (profile, function));
  double shift = 0;

  if (family == NULL)
    {
      family = &module_families[module->kind];
      shift = get_module_shift (profile, module);
    }
  return make_color (family, shift + family->function_spread * spread (hash), spread (hash >> 8),
                     dark);
}

PlateauPalette *
plateau_palette_new (const PlateauProfile *profile)
{
  return g_atomic_rc_box_alloc0 (((gsize)profile->n_functions + 1) * sizeof (PlateauPalette));
}

/* An entry is a function's last colour, under a byte for its theme and kind of category. Entries
 * are read and written whole, so threads need no lock. */
PlateauColor
plateau_palette_look_up (PlateauPalette *palette,
                         const PlateauProfile *profile,
                         guint32 function,
                         guint16 category,
                         gboolean dark)
{
  guint32 kind = category == 0 ? PLATEAU_CATEGORY_OTHER : profile->categories[category].kind;
  guint32 tag = 2 * kind + (dark ? 2 : 1);
  guint32 entry = palette != NULL ? __atomic_load_n (&palette[function], __ATOMIC_RELAXED) : 0;

  if (entry >> 24 != tag)
    {
      entry = tag << 24 | plateau_palette_get_function_color (profile, function, category, dark);
      if (palette != NULL)
        __atomic_store_n (&palette[function], entry, __ATOMIC_RELAXED);
    }
  return entry & 0xffffff;
}

PlateauColor
plateau_palette_get_marker_color (const PlateauProfile *profile, guint32 marker, gboolean dark)
{
  const PlateauMarker *entry = &profile->markers[marker];
  guint32 hash = hash_name (plateau_profile_string (profile, entry->name));
  const Family *family = &marker_families[hash % G_N_ELEMENTS (marker_families)];

  if (entry->flags & PLATEAU_MARKER_STATE)
    family = &module_families[PLATEAU_MODULE_RUNTIME];
  else if (entry->flags & PLATEAU_MARKER_GC_PAUSE)
    family = &pause_family;
  return make_color (family, 0, dark ? 1 : -1, dark);
}

PlateauColor
plateau_palette_get_match_color (gboolean dark)
{
  return dark ? 0xb5209f : 0xf56ee0;
}

PlateauColor
plateau_palette_get_state_color (PlateauRunState state, gboolean dark)
{
  if (state == PLATEAU_STATE_RUNNING)
    return dark ? 0x3fb37f : 0x2ea06c;
  if (state == PLATEAU_STATE_RUNNABLE)
    return dark ? 0x8d82c9 : 0xc3bbec;
  return dark ? 0x6b6c73 : 0xc4c5ca;
}

PlateauColor
plateau_palette_get_gc_color (gboolean dark)
{
  return dark ? 0xff7b63 : 0xd81e28;
}

char *
plateau_legend_dup_module_title (const PlateauProfile *profile, guint32 index)
{
  const PlateauModule *module = &profile->modules[index];
  static const char *const kinds[] = {
    [PLATEAU_MODULE_OWN] = N_ ("program"),
    [PLATEAU_MODULE_LOCAL] = N_ ("libraries"),
    [PLATEAU_MODULE_DEPENDENCY] = N_ ("dependencies"),
    [PLATEAU_MODULE_RUNTIME] = N_ ("runtime"),
    [PLATEAU_MODULE_KERNEL] = N_ ("kernel"),
  };

  if (module->name == 0)
    return g_strdup (_ (kinds[module->kind]));
  return plateau_escape_line (plateau_profile_string (profile, module->name));
}

static void
clear_entry (gpointer entry)
{
  g_free (((PlateauLegendEntry *)entry)->title);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  double left = fabs (((const PlateauLegendEntry *)a)->total);
  double right = fabs (((const PlateauLegendEntry *)b)->total);

  return (left < right) - (left > right);
}

/* Counts each sample once, at the outermost frame of the family. */
static void
add_category_entry (GArray *legend,
                    const PlateauResult *result,
                    const Family *family,
                    const char *title,
                    gboolean dark)
{
  const PlateauTree *tree = &result->tree;
  g_autofree guint8 *inside = NULL;
  PlateauLegendEntry entry = { .module = PLATEAU_NONE, .color = make_color (family, 0, 0, dark) };

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];

      if (inside != NULL && inside[node->parent])
        inside[i] = TRUE;
      else if (get_category_family (result->profile, node->category) == family)
        {
          if (inside == NULL)
            inside = g_new0 (guint8, tree->n_nodes);
          inside[i] = TRUE;
          entry.total += node->total;
        }
    }
  if (inside == NULL)
    return;
  entry.title = g_strdup (title);
  g_array_append_val (legend, entry);
}

GArray *
plateau_legend_new (const PlateauResult *result, gboolean dark)
{
  const PlateauProfile *profile = result->profile;
  GArray *legend = g_array_new (FALSE, FALSE, sizeof (PlateauLegendEntry));
  g_autofree guint8 *shown = g_new0 (guint8, profile->n_modules + 1);
  const Family *kernel = &module_families[PLATEAU_MODULE_KERNEL];
  gboolean has_kernel_module = FALSE;

  g_array_set_clear_func (legend, clear_entry);
  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    {
      const PlateauNode *node = &result->tree.nodes[i];
      guint32 module = profile->functions[node->function].module;
      const Family *family = get_category_family (profile, node->category);
      PlateauLegendEntry entry = { .module = module, .total = result->module_totals[module] };

      if (shown[module]
          || (family != NULL && family != &module_families[profile->modules[module].kind]))
        continue;
      shown[module] = TRUE;
      has_kernel_module |= profile->modules[module].kind == PLATEAU_MODULE_KERNEL;
      entry.title = plateau_legend_dup_module_title (profile, module);
      entry.color = plateau_palette_get_module_color (profile, module, dark);
      g_array_append_val (legend, entry);
    }
  if (profile->n_categories > 1)
    {
      if (!has_kernel_module)
        add_category_entry (legend, result, kernel, _ ("kernel"), dark);
      add_category_entry (legend, result, &jit_family, _ ("JIT"), dark);
      add_category_entry (legend, result, &gc_family, _ ("GC"), dark);
    }
  g_array_sort (legend, compare_entries);
  if (result->has_gc && result->tree.nodes[0].gc > 0)
    {
      PlateauLegendEntry entry = { g_strdup (_ ("GC pauses")), plateau_palette_get_gc_color (dark),
                                   PLATEAU_NONE, result->tree.nodes[0].gc };

      g_array_prepend_val (legend, entry);
    }
  if (plateau_result_has_negative_weight (result))
    {
      /* Translators: in the legend, for boxes whose total is below zero. */
      PlateauLegendEntry entry = { g_strdup (_ ("negative (decrease)")),
                                   plateau_palette_get_theme (dark)->faint_text, PLATEAU_NONE,
                                   .hollow = TRUE };

      g_array_prepend_val (legend, entry);
    }
  return legend;
}
