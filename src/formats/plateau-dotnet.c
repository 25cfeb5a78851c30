/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-dotnet.h"

void
plateau_dotnet_warn_of_native_code (PlateauBuilder *builder)
{
  plateau_builder_warn_once (builder,
                             _ ("dotnet-trace cannot tell native code from waiting, so both are "
                                "shown as waiting"));
}

void
plateau_dotnet_take_states (PlateauBuilder *builder)
{
  if (plateau_builder_leaves_to_states (builder, "CPU_TIME", "UNMANAGED_CODE_TIME"))
    plateau_dotnet_warn_of_native_code (builder);
}
