/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* dotnet-trace ends each stack in a frame that says whether the thread was in managed code. Once
 * a run's samples are added, this makes states of those frames, if there are any. */
void plateau_dotnet_take_states (PlateauBuilder *builder);
/* For a run whose states only say whether a thread was in managed code. */
void plateau_dotnet_warn_of_native_code (PlateauBuilder *builder);
