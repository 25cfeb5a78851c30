/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Has every widget let go of the focus and of its grab as soon as it leaves the screen. Call once.
 */
void plateau_unmap_guard_install (void);
