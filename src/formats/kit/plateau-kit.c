/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-kit.h"

gboolean
plateau_fail_at_line (PlateauInput *input, const char *cause, GError **error)
{
  return plateau_fail (error, PLATEAU_ERROR_MALFORMED, _ ("Line %u: %s"),
                       (guint)plateau_input_get_line_number (input), cause);
}

void
plateau_warn_at_line (PlateauInput *input, PlateauBuilder *builder, const char *message)
{
  plateau_builder_warn (builder, message, _ ("line %zu"), plateau_input_get_line_number (input));
}

guint32
plateau_add_named_stack (PlateauBuilder *builder, guint32 parent, const char *name)
{
  guint32 function =
      plateau_builder_function (builder, plateau_builder_string (builder, name, -1), 0, 0, 0);

  return plateau_builder_stack (builder, parent,
                                plateau_builder_frame (builder, function, 0, 0, FALSE));
}

guint32
plateau_add_time_metric (PlateauBuilder *builder, PlateauClock clock)
{
  const char *title = clock == PLATEAU_CLOCK_CPU ? _ ("CPU Time") : _ ("Wall Time");

  return plateau_builder_metric (builder, "time", clock != PLATEAU_CLOCK_NONE ? title : _ ("Time"),
                                 PLATEAU_UNIT_NANOSECONDS, clock);
}

PlateauSampleWriter *
plateau_add_timed_table (PlateauBuilder *builder, guint32 track, PlateauClock clock)
{
  guint32 metrics[2] = { plateau_add_time_metric (builder, clock) };

  metrics[1] = plateau_builder_samples_metric (builder, clock);
  return plateau_builder_add_table (builder, track, PLATEAU_ORDER_TIME, metrics, 2);
}
