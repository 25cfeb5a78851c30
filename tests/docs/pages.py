# SPDX-License-Identifier: GPL-3.0-or-later
"""The Markdown pages of the project."""

import re

from programs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def read_blocks(page):
    """The language and the text of each block of code."""
    return FENCE.findall(page.read_text(encoding="utf-8"))


def read_prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))
