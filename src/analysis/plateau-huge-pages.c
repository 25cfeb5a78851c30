/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-huge-pages.h"

#include <sys/mman.h>

#define HUGE_PAGE ((gsize)2 << 20)

gpointer
plateau_prefer_huge_pages (gpointer block, gsize size)
{
#ifdef MADV_HUGEPAGE
  gsize skip = (HUGE_PAGE - GPOINTER_TO_SIZE (block) % HUGE_PAGE) % HUGE_PAGE;

  if (block != NULL && size >= skip + HUGE_PAGE)
    madvise ((char *)block + skip, (size - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return block;
}
