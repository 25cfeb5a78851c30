# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads an application's AT-SPI tree, as a screen reader does.

It speaks D-Bus directly: libatspi answers from a cache that can be stale, and
makes one round trip at a time, which takes seconds for a window.
"""

import collections
import functools

import gi
from gi.repository import Gio, GLib

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

Role = Atspi.Role
State = Atspi.StateType
Box = collections.namedtuple("Box", "x y width height")

ACCESSIBLE = "org.a11y.atspi.Accessible"
DESKTOP = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")


@functools.cache
def connection():
    (address,) = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def call_all(addresses, interface, method, arguments=None):
    """Calls a method on many objects at once and returns the first result of each."""
    bus = connection()
    replies = {}
    for index, address in enumerate(addresses):
        bus.call(*address, interface, method, arguments, None, 0, -1, None,
                 lambda _, reply, index: replies.update({index: reply}), index)
    while len(replies) < len(addresses):
        GLib.MainContext.default().iteration(True)
    return [bus.call_finish(replies[index])[0] for index in range(len(addresses))]


def get_all(addresses, name, interface=ACCESSIBLE):
    return call_all(addresses, "org.freedesktop.DBus.Properties", "Get",
                    GLib.Variant("(ss)", (interface, name)))


class Control:
    """An accessible object. Its role and name are as they were found; the rest is live."""

    def __init__(self, address, role=None, name=None):
        self.address = address
        # Versions of GTK disagree on the role of a toggle button.
        self.role = Role.PUSH_BUTTON if role == Role.TOGGLE_BUTTON else role
        self.name = name

    def __repr__(self):
        return f"<{Atspi.role_get_name(self.role)} “{self.name}”>"

    def call(self, interface, method, arguments=None):
        return call_all([self.address], f"org.a11y.atspi.{interface}", method, arguments)[0]

    def has(self, state):
        return bool(having(state, [self]))

    def activate(self):
        self.call("Action", "DoAction", GLib.Variant("(i)", (0,)))

    def description(self):
        return get_all([self.address], "Description")[0]

    def text(self):
        length = get_all([self.address], "CharacterCount", "org.a11y.atspi.Text")[0]
        return self.call("Text", "GetText", GLib.Variant("(ii)", (0, length)))

    def extents(self):
        return Box(*self.call("Component", "GetExtents",
                              GLib.Variant("(u)", (Atspi.CoordType.WINDOW,))))

    def children(self):
        return children_of([self])

    def descendants(self, closed=()):
        """Yields what is below this, but does not enter lists or the controls named in `closed`."""
        level = self.children()
        while level:
            yield from level
            level = children_of([control for control in level
                                 if control.role not in (Role.LIST, Role.SCROLL_BAR)
                                 and control.name not in closed])

    def labels(self):
        return [control.name for control in self.descendants() if control.role == Role.LABEL]


def children_of(controls):
    lists = call_all([control.address for control in controls], ACCESSIBLE, "GetChildren")
    addresses = [address for addresses in lists for address in addresses]
    return list(map(Control, addresses, map(Role, call_all(addresses, ACCESSIBLE, "GetRole")),
                    get_all(addresses, "Name")))


def having(state, controls):
    states = call_all([control.address for control in controls], ACCESSIBLE, "GetState")
    return [control for control, bits in zip(controls, states)
            if bits[state // 32] >> state % 32 & 1]


def windows():
    """The windows of every application on the desktop."""
    return children_of(Control(DESKTOP).children())
