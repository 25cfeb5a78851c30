/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* The modules of code without a name, and of C symbols that are known only to be reserved. */
#define PLATEAU_MODULE_UNKNOWN "unknown"
#define PLATEAU_MODULE_RESERVED "system"
/* The library of a script that its source map lists as third-party code. */
#define PLATEAU_LIBRARY_IGNORED "[ignore list]"

/* Whether @name may be that of a function in C or C++. */
gboolean plateau_is_symbol (const char *name);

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
