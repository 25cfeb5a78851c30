/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The first guint32 @i from @first up to @end for which @test holds, else @end. Once @test holds,
 * it holds for every later @i. A macro, so that the test is inlined. */
#define PLATEAU_BISECT(i, first, end, test)                                                        \
  ({                                                                                               \
    guint32 low_ = (first);                                                                        \
    guint32 high_ = (end);                                                                         \
    while (low_ < high_)                                                                           \
      {                                                                                            \
        guint32 i = low_ + (high_ - low_) / 2;                                                     \
        if (test)                                                                                  \
          high_ = i;                                                                               \
        else                                                                                       \
          low_ = (i) + 1;                                                                          \
      }                                                                                            \
    low_;                                                                                          \
  })
