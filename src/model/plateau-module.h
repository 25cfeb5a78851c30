/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Works out which module a function belongs to, and whose code that is, from the first of these
 * that tells: the binary that holds it, its source path, the namespace in its name. Each may be
 * empty. Writes the module's name, which may be empty too, over @module. @kind may be NULL.
 *
 * A NULL @name asks for the module of every function of that @file and @library. The result is
 * then FALSE if it depends on the name. */
gboolean plateau_module_derive (const char *name,
                                const char *file,
                                const char *library,
                                GString *module,
                                PlateauModuleKind *kind);
