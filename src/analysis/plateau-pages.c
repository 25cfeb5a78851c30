/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-pages.h"

#include <sys/mman.h>

#define HUGE_PAGE ((gsize)2 << 20)

gpointer
plateau_pages_advise (gpointer block, gsize size)
{
#ifdef MADV_HUGEPAGE
  gsize lead = -GPOINTER_TO_SIZE (block) % HUGE_PAGE;

  /* Only a hint: all is as before if it fails. */
  if (block != NULL && size >= lead + HUGE_PAGE)
    madvise ((char *)block + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return block;
}
