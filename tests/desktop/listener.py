"""A screen reader's view of the window, through AT-SPI. Runs under the system's Python, which has pyatspi.

Starts the command that it is given, plays a hit, and prints what it heard as JSON.
"""

import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib


def eventually(look):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        while GLib.MainContext.default().iteration(False):
            pass
        time.sleep(0.05)
    return found


def everything_in(thing):
    for child in thing:
        if child is not None:
            yield child
            yield from everything_in(child)


def named(name, role=None):
    def matches():
        things = everything_in(pyatspi.Registry.getDesktop(0))
        return [thing for thing in things if thing.name == name and role in (None, thing.getRoleName())]

    return eventually(matches)[0]


def main():
    announced = []
    pyatspi.Registry.registerEventListener(lambda event: announced.append(event.any_data), "object:announcement")
    with subprocess.Popen(sys.argv[1:], stdout=sys.stderr) as program:
        try:
            track = named("Box 1 of 7, Empty").parent
            before = [box.name for box in track]
            named("Lethal", "push button").queryAction().doAction(0)
            named("Box 1 of 7, Lethal")
            eventually(lambda: announced)
            print(json.dumps({"before": before, "after": [box.name for box in track], "announced": announced}))
        finally:
            program.terminate()


main()
