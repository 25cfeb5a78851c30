/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* These replace @data. */
void plateau_test_gzip (GString *data);
void plateau_test_zstd (GString *data);
void plateau_test_repeat (GString *data, gsize n_times);
