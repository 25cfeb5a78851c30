/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Replaces @message with one that ends in "Did you mean …?", if any of @names is near @typed: the
 * first three that differ only in case, else by one typo, else that contain each of its words, else
 * that contain it with a typo. @typed may be any bytes. The names are escaped. */
void plateau_suggest (char **message, const char *typed, const char *const *names);
