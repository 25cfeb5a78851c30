# SPDX-License-Identifier: GPL-3.0-or-later
"""build-aux/run and test, on a mock system whose PATH holds no real package manager or compiler."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

REAL_TOOLS = "bash cat cp dirname env grep mkdir mktemp readlink rm rmdir sort".split()
BUILD_TOOLS = "cc ninja msgfmt xmllint update-desktop-database update-mime-database".split()

MESON = """case $1 in
  setup) mkdir -p "$2/meson-logs"; cp -r "$HOME/built/src" "$2" ;;
  install)
    mkdir -p "$HOME/.local/bin"; : >"$HOME/.local/bin/plateau"
    printf '# A comment\\n%s\\n' "$HOME/.local/bin/plateau" >"$3/meson-logs/install-log.txt" ;;
  test)
    printf '{"result": "%s"}\\n' OK TIMEOUT OK FAIL OK >"$3/meson-logs/testlog.json"; exit 2 ;;
esac"""

CLI = """content=$(cat "$2") || exit 1
case $1 in
  top) echo "top of $content" ;;
  export) echo "picture of $content" >"$4" ;;
esac"""


class MockSystem(unittest.TestCase):
    """Starts with everything that running needs, as root, with no package manager."""

    def setUp(self):
        directory = tempfile.TemporaryDirectory(prefix="mock system ")
        self.addCleanup(directory.cleanup)
        self.home = Path(directory.name).resolve()
        self.bin = self.home / "bin"
        self.bin.mkdir()
        self.tree = self.home / "source tree"
        shutil.copytree(ROOT / "build-aux", self.tree / "build-aux")
        (self.home / "my profile").write_text("stacks")

        for tool in REAL_TOOLS:
            (self.bin / tool).symlink_to(shutil.which(tool))
        for tool in BUILD_TOOLS + ["pkg-config", "rpm"]:
            self.mock(tool)
        self.mock("meson", MESON)
        self.mock("id", "echo 0")
        self.mock("dpkg-query", "echo install ok installed")
        self.mock("../built/src/cli/plateau-cli", CLI)
        self.mock("../built/src/app/plateau", 'printf "window on %s\\n" "$@"')

    def mock(self, name, body=""):
        path = self.bin / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'#!/bin/sh\necho "{path.name} $*" >>"$HOME/calls"\n{body}\n')
        path.chmod(0o755)

    def calls(self, program):
        lines = (self.home / "calls").read_text().splitlines()
        return [line for line in lines if line.startswith(program + " ")]

    def script(self, name, *arguments, stdin="", **env):
        return subprocess.run([self.tree / "build-aux" / name, *arguments], cwd=self.home,
                              env={"PATH": self.bin, "HOME": self.home, **env},
                              input=stdin, capture_output=True, text=True)


class Packages(MockSystem):
    def lack_gtk_and_gettext(self):
        self.mock("pkg-config", '[ "$2" != gtk4 ]')
        (self.bin / "msgfmt").unlink()

    def test_nothing_missing_installs_nothing(self):
        self.mock("apt-get")
        self.assertEqual(self.script("run", "my profile").returncode, 0)
        self.assertEqual(self.calls("apt-get"), [])

    def test_apt_gets_only_what_is_missing(self):
        self.lack_gtk_and_gettext()
        self.mock("apt-get")
        self.assertIn("gettext libgtk-4-dev", self.script("run", "my profile").stderr)
        self.assertEqual(self.calls("apt-get"), [
            "apt-get update", "apt-get install -y --no-install-recommends gettext libgtk-4-dev"])

    def test_dnf_gets_its_own_names(self):
        self.lack_gtk_and_gettext()
        self.mock("dnf")
        self.mock("rpm", '[ "$3" != librsvg2 ]')
        self.script("run", "my profile")
        self.assertEqual(self.calls("dnf"), ["dnf install -y gettext gtk4-devel librsvg2"])

    def test_pacman_gets_its_own_names(self):
        self.lack_gtk_and_gettext()
        self.mock("pacman")
        self.script("run", "my profile")
        self.assertEqual(self.calls("pacman -S"), ["pacman -S --needed --noconfirm gettext gtk4"])

    def test_a_user_goes_through_sudo(self):
        self.lack_gtk_and_gettext()
        self.mock("dnf")
        self.mock("id", "echo 1000")
        self.mock("sudo")
        self.script("run", "my profile")
        self.assertEqual(self.calls("sudo"), ["sudo dnf install -y gettext gtk4-devel"])

    def test_a_user_without_sudo_is_given_the_command(self):
        self.lack_gtk_and_gettext()
        self.mock("dnf")
        self.mock("id", "echo 1000")
        done = self.script("run", "my profile")
        self.assertEqual((done.returncode, self.calls("dnf")), (1, []))
        self.assertIn("dnf install -y gettext gtk4-devel", done.stderr)

    def test_an_unknown_system_is_told_what_it_lacks(self):
        self.lack_gtk_and_gettext()
        done = self.script("run", "my profile")
        self.assertEqual(done.returncode, 1)
        self.assertIn("gtk4 msgfmt", done.stderr)

    def test_a_failed_install_stops_the_build(self):
        self.lack_gtk_and_gettext()
        self.mock("dnf", "exit 1")
        self.assertEqual(self.script("run", "my profile").returncode, 1)
        self.assertEqual(self.calls("meson"), [])

    def test_testing_adds_its_own_packages(self):
        self.mock("apt-get")
        self.script("test")
        (install,) = self.calls("apt-get install")
        self.assertIn("xvfb", install.split())
        self.assertNotIn("clang-tidy", install.split())

    def test_only_its_own_suite_needs_a_browser(self):
        self.mock("apt-get")
        self.mock("dpkg-query", "exit 1")
        self.script("test")
        self.assertNotIn("chromium", " ".join(self.calls("apt-get install")))
        self.assertIn("--no-suite browser", self.calls("meson test")[-1])
        self.script("test", "--suite", "browser")
        self.assertIn("chromium", " ".join(self.calls("apt-get install")))
        self.assertNotIn("--no-suite", self.calls("meson test")[-1])


class Running(MockSystem):
    def test_a_display_gets_the_window(self):
        done = self.script("run", "my profile", WAYLAND_DISPLAY="mock")
        self.assertEqual(done.stdout, "window on my profile\n")

    def test_no_file_opens_the_example(self):
        done = self.script("run", DISPLAY="mock")
        self.assertEqual(done.stdout, f"window on {self.tree}/data/example.json.gz\n")

    def test_no_display_gets_a_table_and_a_new_picture(self):
        (self.home / "flame-graph.svg").write_text("mine")
        done = self.script("run", "my profile")
        self.assertIn("no display", done.stderr)
        self.assertIn("flame-graph-2.svg", done.stderr)
        self.assertEqual(done.stdout, "top of stacks\n")
        self.assertEqual((self.home / "flame-graph.svg").read_text(), "mine")
        self.assertEqual((self.home / "flame-graph-2.svg").read_text(), "picture of stacks\n")

    def test_standard_input_feeds_both_table_and_picture(self):
        self.assertEqual(self.script("run", "-", stdin="piped").stdout, "top of piped\n")
        self.assertEqual((self.home / "flame-graph.svg").read_text(), "picture of piped\n")

    def test_an_unreadable_profile_leaves_no_picture(self):
        self.assertEqual(self.script("run", "absent").returncode, 1)
        self.assertEqual(list(self.home.glob("*.svg")), [])

    def test_uninstall_needs_no_build_and_removes_only_our_files(self):
        self.assertEqual(self.script("run", "--install").returncode, 0)
        programs = self.home / ".local" / "bin"
        (programs / "other").touch()
        shutil.rmtree(self.tree / "_build-release")
        self.assertEqual(self.script("run", "--uninstall").returncode, 0)
        self.assertEqual([path.name for path in programs.iterdir()], ["other"])

    def test_testing_ends_with_the_counts_and_fails_with_the_tests(self):
        self.mock("apt-get")
        done = self.script("test")
        self.assertEqual((done.returncode, done.stdout), (2, "3 passed, 2 failed\n"))


class NewGtk(MockSystem):
    def setUp(self):
        super().setUp()
        self.mock("apt-get")

    def test_fails_without_micromamba(self):
        done = self.script("test", "--new-gtk")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("need micromamba", done.stderr)

    def test_a_failed_download_is_no_skip(self):
        self.mock("micromamba", "exit 1")
        done = self.script("test", "--new-gtk")
        self.assertEqual((done.returncode, self.calls("meson")), (1, []))

    def test_is_fetched_once_and_replaces_the_libraries_of_the_system(self):
        self.mock("glib-compile-schemas")
        self.mock("localedef")
        self.mock("micromamba", 'mkdir -p "$5/bin"; cp "$HOME/bin/glib-compile-schemas" "$5/bin"')
        self.mock("meson", 'echo "libraries $PKG_CONFIG_LIBDIR" >>"$HOME/calls"\n' + MESON)
        for _ in range(2):
            self.assertEqual(self.script("test", "--new-gtk").stdout, "3 passed, 2 failed\n")
        (fetch,) = self.calls("micromamba")
        self.assertIn("--override-channels --channel conda-forge", fetch)
        self.assertIn(f"{self.tree}/_build-new-gtk-libraries/lib/", self.calls("libraries")[0])


class CheckInstall(MockSystem):
    def test_outside_git_it_says_so_and_still_tries_what_was_installed(self):
        self.mock("apt-get")
        self.mock("git")
        self.mock("meson")
        done = self.script("check-install")
        self.assertIn("is not a git checkout", done.stderr)
        self.assertEqual(self.calls("git"), [])
        self.assertIn(str(self.tree), self.calls("meson setup")[0])
        # This meson installs nothing.
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("bin/plateau-cli", done.stderr)


if __name__ == "__main__":
    unittest.main()
