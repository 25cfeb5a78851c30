/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-export.h"
#include "plateau-page.h"

/* These take the picture as it is now, and render it on a worker. */

/* Asks where to save. The ending of the chosen name has the last word on the format. */
void plateau_page_export (PlateauPage *page, PlateauExportFormat format, int scale);
void plateau_page_copy_image (PlateauPage *page);
