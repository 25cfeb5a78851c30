# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs a command in a made-up language, whose texts are longer and have no ASCII letter.

Usage: pseudo_locale.py COMMAND [ARGUMENT...]

Its numbers are written 1.234,5. Any ASCII word that Plateau shows in it is untranslated.
"""

import os
import re
import string
import subprocess
import sys
import tempfile
from pathlib import Path

TEMPLATE = Path(__file__).parent.parent.parent / "po/plateau.pot"
LETTERS = str.maketrans(string.ascii_letters,
                        "áƀçđéƒĝĥíĵķĺɱñóþɋŕšţúʋŵχýžÁƁÇĐÉƑĜĤÍĴĶĹΜÑÓÞɊŔŠŢÚƲŴΧÝŽ")
# Conversions of printf, escapes and the placeholders of exported pages.
KEPT = re.compile(r"(%(?:\d\$)?[-'+0-9.*]*(?:hh?|ll?|z)?[a-zA-Z%]|\\.|\{\w*\})")
HEADER = r'''msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"
'''
NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'


def lengthen(word):
    return word[0] + word[0][-1] * (len(word[0]) // 3)


def translate(text):
    parts = KEPT.split(text)
    parts[::2] = (re.sub("[A-Za-z]+", lengthen, part).translate(LETTERS) for part in parts[::2])
    return "".join(parts)


def translate_entry(entry):
    fields = {name: "".join(re.findall(r'"(.*)"', lines))
              for name, lines in re.findall(r'^(msgctxt|msgid|msgid_plural) ((?:".*"\n)+)', entry,
                                            re.MULTILINE)}
    if "msgid_plural" in fields:
        fields["msgstr[0]"] = translate(fields["msgid"])
        fields["msgstr[1]"] = translate(fields["msgid_plural"])
    else:
        fields["msgstr"] = translate(fields["msgid"])
    return "".join(f'{name} "{text}"\n' for name, text in fields.items())


def make_locale(folder):
    """Returns the environment that selects it."""
    locale = Path(folder, "xx")
    # It has to be forced, and then fails, because most categories are left out.
    subprocess.run(["localedef", "-c", "-f", "UTF-8", locale], input=NUMBERS, text=True,
                   stderr=subprocess.DEVNULL)
    entries = TEMPLATE.read_text(encoding="utf-8").split("\n\n")[1:]
    subprocess.run(["msgfmt", "-o", locale / "LC_MESSAGES/plateau.mo", "-"], check=True,
                   input="\n".join([HEADER, *map(translate_entry, entries)]), encoding="utf-8")

    env = {name: value for name, value in os.environ.items()
           if not name.startswith(("LC_", "LANG"))}
    env.update(LANG="C.UTF-8", LC_MESSAGES="xx", LC_NUMERIC="xx", TEXTDOMAINDIR=folder,
               LOCPATH=f"{folder}:/usr/lib/locale")
    return env


def main():
    with tempfile.TemporaryDirectory(prefix="plateau-") as folder:
        return subprocess.call(sys.argv[1:], env=make_locale(folder))


if __name__ == "__main__":
    sys.exit(main())
