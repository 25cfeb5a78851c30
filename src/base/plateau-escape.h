/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Text from a profile must stay text wherever it goes. All input is valid UTF-8. */

/* One printable line: control characters become visible stand-ins, line breaks become spaces. For
 * terminals, labels and boxes. */
char *plateau_escape_line (const char *text);
/* The same for a message, whose arguments may be any bytes. */
char *plateau_escape_line_vprintf (const char *format, va_list args) G_GNUC_PRINTF (1, 0);
/* For XML and HTML content and attribute values, and Pango markup. Line breaks are kept. */
char *plateau_escape_xml (const char *text);
/* One line, in which nothing is Markdown. */
char *plateau_escape_markdown (const char *text);

/* The most that is worth showing on one line, and as wrapped text. */
#define PLATEAU_LINE_CHARS 300
#define PLATEAU_PARAGRAPH_CHARS 2000

/* The first @max_chars characters, and an ellipsis if there were more. Text from a profile passes
 * here before it is drawn: Pango shapes all of a text, however little of it is seen. */
char *plateau_clip_text (const char *text, guint max_chars);
/* The same for names and paths, which are told apart by their ends: these lose their start. */
char *plateau_clip_start (const char *text, guint max_chars);
