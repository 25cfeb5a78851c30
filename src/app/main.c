/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#include "plateau-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (PlateauApplication) application = NULL;

  (void)setlocale (LC_ALL, "");
  /* A file is already loading when GTK starts, and the locale must not change under it. */
  gtk_disable_setlocale ();
  bindtextdomain (GETTEXT_PACKAGE, PLATEAU_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Plateau"));

  application = plateau_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
