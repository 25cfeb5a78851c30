/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Takes up the user's language and number formats. TEXTDOMAINDIR names a folder of translations to
 * use instead of the installed ones. Call before any other thread starts. */
void plateau_locale_init (void);
