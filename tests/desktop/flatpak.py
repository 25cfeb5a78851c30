# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds the Flatpak on a stand-in runtime, and uses it in GNOME Shell through the real portals.

The runtime, the compiler's cache and the private installation stay in ~/.cache/plateau/flatpak.
"""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

from gi.repository import GLib

import gnome
from accessible import Role, State
from driver import APP_ID, WINDOW_PATH, accessible_window, run, wait_for

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(GLib.get_user_cache_dir()) / "plateau" / "flatpak"
INSTALLATION = CACHE / "installation"
PORTALS = ("org.freedesktop.portal.*", "org.freedesktop.impl.portal.*", "org.freedesktop.Flatpak")
STACKS = "main;draw 1\nmain;parse 3\n"

# The portal names documents by the session's runtime folder, which on a desktop is the sandbox's
# too. This session's is private, so the sandbox gets a link by that name.
LAUNCH = 'ln -s "$XDG_RUNTIME_DIR" "$0" && XDG_RUNTIME_DIR=$0 exec plateau "$@"'


def build():
    """The manifest is changed only to compile quickly, and to run on the SDK that it builds on."""
    manifest = json.loads((ROOT / "flatpak" / f"{APP_ID}.json").read_text())
    manifest["runtime"] = manifest["sdk"]
    del manifest["modules"][:-1]  # The stand-in has these libraries, and needs no download.
    module = manifest["modules"][-1]
    module["config-opts"].remove("--buildtype=release")
    module["config-opts"] += ["-Doptimization=0", "-Db_pch=false", "-Ddebug=false"]
    module["sources"][0]["path"] = str(ROOT)
    module["sources"][0]["skip"] += [folder.name for folder in ROOT.glob("_build*")]

    subprocess.run(["bash", "-euo", "pipefail", "-c",
                    'source packages.sh; source stand-in-runtime.sh; install_stand_in "$@"', "-",
                    manifest["sdk"], manifest["runtime-version"]],
                   cwd=ROOT / "build-aux" / "lib", check=True)
    (CACHE / "manifest.json").write_text(json.dumps(manifest))
    log = CACHE / "build.log"
    with log.open("w") as output:
        built = subprocess.run(
            ["flatpak-builder", "--user", "--install", "--force-clean", "--ccache",
             "--delete-build-dirs", "--state-dir=state", "build", "manifest.json"],
            cwd=CACHE, stdout=output, stderr=output)
    assert built.returncode == 0, log.read_text()[-4000:]


def write(path, text=STACKS):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def activate(action, *values):
    gnome.call(APP_ID, "Activate", "sava{sv}", action, [GLib.Variant("s", v) for v in values], {},
               path=WINDOW_PATH, interface="org.gtk.Actions")


def wait_for_text(title, *parts):
    wait_for(f"{parts} in “{title}”", lambda: any(
        all(part in control.name for part in parts)
        for control in accessible_window(title).descendants()))


def open_path(shell, path, forwarded=False):
    """As a terminal does, or with `forwarded` as the desktop file does."""
    run("flatpak", "run", "--file-forwarding", APP_ID,
        *(("@@u", path.as_uri(), "@@") if forwarded else (path,)))
    return shell.wait_for_window(f"{path.name} – Plateau").title


def answer(shell, title, path=None):
    """Gives the portal's dialog a path, or accepts what it suggests."""
    def focused_entry():
        return next((control for control in accessible_window(title).descendants()
                     if control.role in (Role.TEXT, Role.ENTRY) and control.has(State.FOCUSED)),
                    None)

    shell.activate(shell.wait_for_window(title))
    if title.startswith("Open"):
        shell.press("Control_L+l")
    entry = wait_for("the dialog's entry", focused_entry)
    if path is not None:
        shell.copy(path)
        shell.press("Control_L+a", "Control_L+v")
        wait_for("the path in the entry", lambda: entry.text() == str(path))

    # GTK ignores Enter until it has looked at the path, and does not say when that is.
    def accepted():
        shell.press("Return")
        with contextlib.suppress(TimeoutError):
            return wait_for("the dialog", lambda: not shell.window(title), 3)

    wait_for("the dialog to close", accepted)


def export(shell, expected, path=None):
    activate("export-as", "folded")
    answer(shell, "Export Data", path)
    wait_for(expected, expected.exists)
    return "".join(sorted(expected.read_text().splitlines(keepends=True)))


def dismiss(shell, heading, cause):
    wait_for_text(heading, cause)
    shell.activate(shell.window(heading))
    shell.press("Escape")
    wait_for("the message to close", lambda: not shell.window(heading))


def follow(title, path):
    for count in (55, 66):
        write(path, f"main {count}\n")
        wait_for_text(title, f"{count} samples")


def a_path_opens(shell, hidden):
    shell.start("flatpak", "run", "--command=sh", "--env=GSK_RENDERER=cairo",
                "--unset-env=GSETTINGS_BACKEND", APP_ID, "-c", LAUNCH,
                os.environ["XDG_RUNTIME_DIR"], write(shell.home / "runs" / "first.folded"))
    wait_for("the window", lambda: shell.window("first.folded – Plateau"), 120)
    wait_for_text("first.folded – Plateau", "4 samples")


def an_export_is_saved_beside_the_profile(shell, hidden):
    assert export(shell, shell.home / "runs" / "first-export.folded") == STACKS


def a_path_is_followed(shell, hidden):
    follow("first.folded – Plateau", shell.home / "runs" / "first.folded")


def a_document_is_exported_and_followed(shell, hidden):
    title = open_path(shell, write(hidden / "handed.folded"), forwarded=True)
    wait_for_text(title, "4 samples")
    assert export(shell, hidden / "copy.folded", hidden / "copy.folded") == STACKS
    follow(title, hidden / "handed.folded")


def a_failed_save_says_why(shell, hidden):
    activate("export-as", "folded")
    documents = Path(os.environ["XDG_RUNTIME_DIR"]) / "doc"
    (folder,) = (path.parent.name for path in documents.glob(f"by-app/{APP_ID}/*/handed.folded"))
    answer(shell, "Export Data", documents / folder / "lost.folded")
    dismiss(shell, "Could Not Save", "no access to that place")


def a_file_from_the_dialog_is_followed(shell, hidden):
    activate("open")
    answer(shell, "Open Profile", write(shell.home / "runs" / "chosen.folded"))
    wait_for_text("chosen.folded – Plateau", "4 samples")
    follow("chosen.folded – Plateau", shell.home / "runs" / "chosen.folded")


def errors_name_the_sandbox(shell, hidden):
    wait_for_text(open_path(shell, write(hidden / "unseen.folded")), "sandbox", "/tmp")
    recording = write(shell.home / "runs" / "perf.data", "PERFILE2h".ljust(104, "\0"))
    wait_for_text(open_path(shell, recording), "Flatpak cannot run", f"-i '{recording}'")


def recent_files_show_no_ids(shell, hidden):
    def rows():
        return [row.labels() for control in accessible_window("Plateau").descendants()
                if control.role == Role.LIST for row in control.children()]

    run("gapplication", "action", APP_ID, "new-window")
    listed = {name: "".join(rest) for name, *rest in wait_for("the recent files", rows)}
    assert listed["first.folded"] == str(shell.home / "runs"), listed
    # Older portals do not say where a document is.
    assert listed["chosen.folded"] in (str(shell.home / "runs"), ""), listed
    assert listed["handed.folded"] in (str(hidden), ""), listed


def the_sandbox_cannot_write_and_has_no_network(shell, hidden):
    inside = ("flatpak", "run", "--command=plateau-cli", APP_ID, "export",
              write(shell.home / "cli.folded"), "--output")
    refused = subprocess.run([*inside, shell.home / "cli.svg"], capture_output=True, text=True)
    assert "standard output" in refused.stderr and not (shell.home / "cli.svg").exists(), refused
    assert b"parse" in run(*inside, "-", "--format", "svg")
    devices = run("flatpak", "run", "--command=cat", APP_ID, "/proc/net/route").splitlines()
    assert devices[1:] == [], devices


def the_exported_types_open_in_plateau(shell, hidden):
    def opens(name):
        info = run("gio", "info", "-a", "standard::content-type", write(hidden / name, "{}"))
        return APP_ID in run("gio", "mime", info.decode().split()[-1]).decode().splitlines()[0]

    profiles = ["a.folded", "a.pprof", "a.cpuprofile", "profile.json.gz", "cpu.out"]
    claimed = [name for name in (*profiles, "package.json", "backup.json.gz") if opens(name)]
    assert claimed == profiles, claimed


CHECKS = [a_path_opens, an_export_is_saved_beside_the_profile, a_path_is_followed,
          a_document_is_exported_and_followed, a_failed_save_says_why,
          a_file_from_the_dialog_is_followed, errors_name_the_sandbox, recent_files_show_no_ids,
          the_sandbox_cannot_write_and_has_no_network, the_exported_types_open_in_plateau]


def main():
    os.environ["FLATPAK_USER_DIR"] = str(INSTALLATION)
    build()
    with contextlib.ExitStack() as stack:
        # The session's home must be in the sandbox's sight, as /tmp and /root are not.
        tempfile.tempdir = "/home" if os.geteuid() == 0 else str(CACHE)
        runtime, hidden = (stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))
                           for _ in range(2))
        stack.callback(gnome.unmount_below, runtime)
        shell = stack.enter_context(
            gnome.session(INSTALLATION / "exports", services=PORTALS, XDG_RUNTIME_DIR=runtime))
        tempfile.tempdir = None
        gnome.run_checks(CHECKS, shell, Path(hidden))


if __name__ == "__main__":
    main()
