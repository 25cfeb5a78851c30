/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* Turns what a profiler knows of functions and of who calls whom into estimated stacks, for one
 * track. Functions are the builder's. Every @values has a finite number for each of the graph's
 * metrics, and repeated calls add up. Like the builder, no call here fails on its own. */
typedef struct _PlateauCallGraph PlateauCallGraph;

/* @n_metrics is at least 1. */
PlateauCallGraph *
plateau_call_graph_new (PlateauBuilder *builder, const guint32 *metrics, guint n_metrics);
void plateau_call_graph_free (PlateauCallGraph *graph);

/* @line is the executing line, or 0. */
void plateau_call_graph_add_self (PlateauCallGraph *graph,
                                  guint32 function,
                                  guint32 line,
                                  const double *values);
/* The file's exact total. Without one, or with NAN, the total is what the stacks add up to. */
void plateau_call_graph_add_total (PlateauCallGraph *graph, guint32 function, const double *values);
/* @values is what @callee and everything below it cost when called by @caller, which is
 * PLATEAU_NONE for the start of a thread. */
void plateau_call_graph_add_edge (PlateauCallGraph *graph,
                                  guint32 caller,
                                  guint32 callee,
                                  const double *values);
void plateau_call_graph_set_category (PlateauCallGraph *graph, guint32 function, guint16 category);
/* Its self is time spent off the CPU. */
void plateau_call_graph_set_waiting (PlateauCallGraph *graph, guint32 function);
/* For a file whose edges are exact: self plus outgoing edges is then the total of each function
 * that cannot reach itself. */
void plateau_call_graph_derive_totals (PlateauCallGraph *graph);

/* Adds one table to @track, in which each function's self is exactly the one given, marks the
 * profile as estimated and warns of that if there are edges. Afterwards the graph can only be
 * freed. */
void plateau_call_graph_write (PlateauCallGraph *graph, guint32 track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauCallGraph, plateau_call_graph_free)
