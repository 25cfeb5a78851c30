/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

/* In the order in which they are shown. */
typedef enum
{
  PLATEAU_SUMMARY_SUBJECT,   /* the one marker that the query is limited to */
  PLATEAU_SUMMARY_SHARES,    /* where the weight went, as the parts of one bar; or the verdict */
  PLATEAU_SUMMARY_COUNTS,    /* changes of markers' counts */
  PLATEAU_SUMMARY_FUNCTIONS, /* the costliest own functions, or their changes */
  PLATEAU_SUMMARY_REPEATED,  /* repeated queries */
  PLATEAU_SUMMARY_SLOWEST,   /* the slowest requests */
  PLATEAU_SUMMARY_GC,
  PLATEAU_SUMMARY_INSIDE,  /* the other markers within the subject */
  PLATEAU_SUMMARY_BLOCKED, /* the calls that threads were blocked in */
  PLATEAU_N_SUMMARY_SECTIONS,
} PlateauSummaryKind;

/* What a row leads to, and so which of its members are set. */
typedef enum
{
  PLATEAU_EVIDENCE_NONE,
  PLATEAU_EVIDENCE_FUNCTION,     /* function, node and line */
  PLATEAU_EVIDENCE_MARKER,       /* marker */
  PLATEAU_EVIDENCE_MARKER_GROUP, /* marker: the longest of its group; function: its sender, if known
                                  */
  PLATEAU_EVIDENCE_MODULE,       /* module; for own code, the heaviest of its modules */
  PLATEAU_EVIDENCE_STATE,        /* state */
} PlateauEvidence;

/* Texts are single printable lines of bounded length, with no markup. None is NULL. */
typedef struct
{
  char *title;   /* "Journal#project" */
  char *detail;  /* the second line: "mostly in journalized · journal.rb:139"; may be empty */
  char *value;   /* "8.0 s", "1,100×", "+120 ms" */
  char *percent; /* "9.6%", or of a change "+150%"; may be empty */
  double share;  /* from 0 to 1, for a bar; 0 if the row has none */

  PlateauEvidence evidence;
  guint32 function;
  guint32 node; /* in result->upright: where the function costs most */
  guint32 line; /* the hot line; 0 if unknown */
  guint32 marker;
  guint32 module;
  PlateauRunState state;

  /* The figures behind the texts. In a comparison they are AFTER's. */
  double amount;        /* a weight; for markers, nanoseconds */
  guint32 count;        /* of a marker's group */
  guint32 count_before; /* in a comparison; like `count`, it is of all runs */
  guint32 call;         /* the library function that takes most of the cost, or PLATEAU_NONE */
  PlateauDelta change;  /* in a comparison: of the cost, or of the count */
} PlateauSummaryRow;

#define PLATEAU_SUMMARY_MAX_ROWS 20

typedef struct
{
  const char *title; /* translated; NULL if the section has nothing to say, and is absent */
  char *headline;    /* "4 threads waited for the GVL 70% of the time"; may be NULL */
  char *note;        /* a quieter sentence; may be NULL */
  PlateauSummaryRow rows[PLATEAU_SUMMARY_MAX_ROWS];
  guint n_rows; /* may be 0 if there is a headline */
} PlateauSummarySection;

/* For the code that fills a section. Takes the texts, which may be NULL, and makes them safe. */
PlateauSummaryRow *
plateau_summary_section_add (PlateauSummarySection *section, char *title, char *detail);
/* The marker that @result is taken during, if it is one alone; else NULL. */
const PlateauMarker *plateau_summary_get_subject (const PlateauResult *result);
/* The figure whose unit all weights of a summary share. */
double plateau_summary_get_scale (const PlateauResult *result);
/* A marker's duration, in the unit that suits @largest. From a second up, that of the weights. */
char *
plateau_summary_format_duration (const PlateauResult *result, gint64 duration, gint64 largest);
/* A function's name within a second line. */
char *plateau_summary_dup_brief_name (const PlateauProfile *profile, guint32 function);
/* A marker's @label, a string, without the dull parts of a query. Unescaped. */
char *plateau_summary_dup_brief_label (const PlateauProfile *profile, guint32 label);
/* "from User#mail"; NULL for PLATEAU_NONE. */
char *plateau_summary_describe_sender (const PlateauProfile *profile, guint32 function);
/* Sets the amount, and its value, percent and share. */
void plateau_summary_row_set_share (PlateauSummaryRow *row,
                                    const PlateauResult *result,
                                    double amount,
                                    double whole);
void plateau_summary_section_clear (PlateauSummarySection *section);
/* Appends @part, unless it is NULL or empty, after a " · " if @text has a part already. */
void plateau_summary_append_part (GString *text, const char *part);
