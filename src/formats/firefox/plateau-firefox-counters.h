/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-meta.h"

/* Turns the changes that the process's counters hold into levels. */
void plateau_firefox_add_counters (const FirefoxMeta *meta, const FirefoxProcess *process);
