# SPDX-License-Identifier: GPL-3.0-or-later
"""The man pages and the manual name the commands and options that --help lists, and no others."""

import re
import subprocess
import unittest

from programs import CLI, ROOT, WINDOW, read_commands, read_help, read_options

OPTION = r"--[a-z][a-z-]*"


def read_man_page(program):
    return (ROOT / f"data/{program.name}.1").read_text(encoding="utf-8").replace("\\-", "-")


def find_section(page, title):
    return re.search(rf"^\.SH {title}\n(.*?)^\.SH", page, re.MULTILINE | re.DOTALL)[1]


def find_tags(text):
    """The line that each entry of a list starts with."""
    return re.findall(r"^\.TP\n\.\w+ (.*)", text, re.MULTILINE)


def find_options(text):
    return {option: tag for tag in find_tags(text) for option in re.findall(OPTION, tag)}


class ManPages(unittest.TestCase):
    def test_window_has_its_options(self):
        described = find_options(find_section(read_man_page(WINDOW), "OPTIONS"))
        self.assertCountEqual(described, list(read_options(WINDOW)))

    def test_commands_are_listed(self):
        tags = find_tags(find_section(read_man_page(CLI), "COMMANDS"))
        self.assertEqual([tag.split()[0] for tag in tags], read_commands())

    def test_each_command_has_its_options_and_their_choices(self):
        """Options stand under "For top and diff" or "For all commands but info". A heading of
        another form continues the one before it."""
        general, *parts = re.split(r"^\.SS (For .*)\n", find_section(read_man_page(CLI), "OPTIONS"),
                                   flags=re.MULTILINE)
        self.assertCountEqual(find_options(general), list(read_options(CLI)))
        for command in read_commands():
            with self.subTest(command):
                described = {"--help": ""}
                for heading, text in zip(parts[::2], parts[1::2]):
                    if (command in re.findall(r"\w+", heading)) != heading.startswith("For all "):
                        described.update(find_options(text))
                options = read_options(CLI, command)
                self.assertCountEqual(described, list(options))
                for option, argument in options.items():
                    if "|" in argument:
                        self.assertIn(argument, described[option])

    def test_both_list_the_same_formats(self):
        self.assertEqual(*(find_section(read_man_page(p), "FORMATS") for p in (CLI, WINDOW)))


class Manual(unittest.TestCase):
    def test_names_every_option(self):
        page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
        options = {*read_options(WINDOW), *read_options(CLI)}
        options -= {"--help-all", "--help-gapplication"}
        for command in read_commands():
            self.assertRegex(page, rf"\n\| `{command}\b")
            options |= set(read_options(CLI, command))
        self.assertEqual(set(re.findall(OPTION, page)), options)


class Help(unittest.TestCase):
    def test_each_command_has_examples(self):
        for command in read_commands():
            for text in (read_help(CLI), read_help(CLI, command)):
                self.assertIn(f"\n  plateau-cli {command} ", text.split("\nExamples:")[1])

    def test_both_programs_have_one_version(self):
        cli, window = (subprocess.check_output([p, "--version"], text=True) for p in (CLI, WINDOW))
        self.assertRegex(cli, r"^plateau-cli \d+\.\d+\S*\n$")
        self.assertEqual(window, cli.replace("-cli", ""))


if __name__ == "__main__":
    unittest.main()
