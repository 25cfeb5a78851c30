/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pprof-document.h"

/* The distinct sets of labels. A set is a row of @sets; PLATEAU_NONE is the empty one. */
typedef struct
{
  PlateauColumn labels;
  PlateauMap label_index;
  PlateauStackTable sets; /* a smaller set, and one more label */
  PlateauMap chosen_keys;

  /* Numeric labels are in no set until plateau_pprof_labels_admit_numbers(). */
  PlateauColumn numbers;
  PlateauMap number_index;
  PlateauMap number_counts; /* per key: its distinct values, or a count past the limit */
  PlateauMap admitted_keys;
} PprofLabels;

PprofLabels *plateau_pprof_labels_new (PlateauPool *pool);
/* Adds a Label message to @set. FALSE if it is damaged. */
gboolean plateau_pprof_labels_extend (PprofLabels *labels, PlateauMessage label, guint32 *set);
/* The string index of PPROF_BASE_KEY, if a label sets it to "true"; else 0. */
guint64 plateau_pprof_labels_find_base_key (const PprofLabels *labels,
                                            const PprofDocument *document);
/* Once all sets are known: leaves out the keys, such as a request's id, that would make too many
 * tracks. */
void plateau_pprof_labels_choose_keys (PprofLabels *labels, const PprofDocument *document);
/* After that, where no text label makes tracks: admits the numeric keys that name something, such
 * as a thread's id. If TRUE, the sets are to be made and the keys to be chosen again. */
gboolean plateau_pprof_labels_admit_numbers (PprofLabels *labels, const PprofDocument *document);
/* Such as "handler=/, worker=a", in alphabetical order. Empty if @set has no chosen key. */
char *plateau_pprof_labels_dup_name (const PprofLabels *labels,
                                     const PprofDocument *document,
                                     guint32 set);

/* Whether a label names a string past the table. */
gboolean plateau_pprof_labels_lack_strings (const PprofLabels *labels,
                                            const PprofDocument *document);
