# SPDX-License-Identifier: GPL-3.0-or-later
"""Links within the project lead to files and headings that exist."""

import re
import unittest
from urllib.parse import unquote, urlsplit

from pages import PAGES, read_prose


def find_anchors(page):
    """As forges make them of headings: a repeated one is numbered."""
    anchors = set()
    for heading in re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE):
        anchor = base = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        number = 0
        while anchor in anchors:
            number += 1
            anchor = f"{base}-{number}"
        anchors.add(anchor)
    return anchors


def find_links(page):
    prose = re.sub(r"`[^`]*`", "", read_prose(page))
    links = re.findall(r'(?:\]\(|^\[[^\]]+\]: |\b(?:src|srcset|href)=")([^\s)"]+)', prose,
                       re.MULTILINE)
    return [link for link in map(urlsplit, links) if not link.scheme]


def follow(page, link):
    return (page.parent / unquote(link.path)).resolve() if link.path else page


class Links(unittest.TestCase):
    def test_lead_somewhere(self):
        for page in PAGES:
            for link in find_links(page):
                with self.subTest(page=page.name, link=link.geturl()):
                    target = follow(page, link)
                    self.assertTrue(target.exists())
                    if link.fragment:
                        self.assertIn(unquote(link.fragment), find_anchors(target))

    def test_reach_every_page(self):
        reached = {follow(page, link) for page in PAGES for link in find_links(page) if link.path}
        self.assertEqual(set(PAGES[1:]) - reached, set())


if __name__ == "__main__":
    unittest.main()
