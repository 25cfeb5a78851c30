/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The few names that someone who typed a wrong one most likely meant: those that differ in case,
 * else by a slip or two, else those that contain what was typed. Names are valid UTF-8. */
typedef struct _PlateauSuggestions PlateauSuggestions;

/* @typed may be any bytes. */
PlateauSuggestions *plateau_suggestions_new (const char *typed);
void plateau_suggestions_free (PlateauSuggestions *self);
/* Of names that are equally near, those with more @weight come first. */
void plateau_suggestions_consider (PlateauSuggestions *self, const char *name, double weight);
/* Suggests @name if @alias is near. */
void plateau_suggestions_consider_alias (PlateauSuggestions *self,
                                         const char *alias,
                                         const char *name,
                                         double weight);
/* @message, followed by "Did you mean …?" if a name was near. The names are escaped. */
char *plateau_suggestions_dup_message (const PlateauSuggestions *self, const char *message);
/* Does that to the message of @error, which is set unless it is NULL. */
void plateau_suggestions_add_to_error (const PlateauSuggestions *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauSuggestions, plateau_suggestions_free)
