import json
import subprocess
from pathlib import Path

import pytest

LISTENER = Path(__file__).with_name("listener.py")


@pytest.mark.skipif(not Path("/usr/lib/python3/dist-packages/pyatspi").exists(), reason="needs python3-pyatspi")
def test_a_screen_reader_reads_the_boxes_presses_a_button_and_hears_the_change(x11, woundsheet, tmp_path, monkeypatch):
    monkeypatch.setenv("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))  # so that its bus is not the real desktop's
    woundsheet.run("new", "Jane.woundsheet", "--game", "cofd", "stamina=2")
    command = ["dbus-run-session", "--", "/usr/bin/python3", LISTENER, *woundsheet.command, "Jane.woundsheet"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    heard = json.loads(done.stdout.splitlines()[-1])
    assert heard["before"] == [f"Box {number} of 7, Empty" for number in range(1, 8)]
    assert heard["after"] == ["Box 1 of 7, Lethal", *heard["before"][1:]]
    assert "1 Lethal" in heard["announced"][0]
