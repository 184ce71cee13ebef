"""A real X display of our own, and waiting for what another process does."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

HAS_X = bool(shutil.which("Xvfb") and shutil.which("xdotool"))
PATIENCE = 60  # seconds


def eventually(look):
    """What `look` returns, once that is something."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen(*options):
    """Gives the environment in which programs open their windows on it."""
    words = ("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset")
    with running(*words, *options, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}


def xdotool(*words):
    subprocess.run(["xdotool", *words], check=True, capture_output=True, timeout=PATIENCE, env=os.environ)


def focus(title):
    xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
