import json
import subprocess
import sys

import pytest

from sheet.cli import main
from sheet.registry import GAMES
from tests.pdfs import pages_in


@pytest.fixture
def woundsheet(capsys, tmp_path, monkeypatch):
    """Runs a command beside a file, jane.woundsheet, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def woundsheet(*words):
        return main(words), *capsys.readouterr()

    assert woundsheet("new", "jane.woundsheet", "--game", " CofD ", "--name", "Jane", "Stamina=2") == (0, "", "")
    return woundsheet


def test_do_prints_a_status_after_each_action_and_show_the_last(woundsheet):
    _, out, _ = woundsheet("do", "jane.woundsheet", "damage lethal=3", " Damage  BASHING=1", "undo", "--json")
    assert [json.loads(line)["track"] for line in out.splitlines()] == ["XXX____", "XXX/___", "XXX____"]
    assert woundsheet("show", "jane.woundsheet", "--json")[1] == out.splitlines(keepends=True)[-1]
    assert woundsheet("do", "jane.woundsheet", "redo")[1].startswith("Took 1 Bashing.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["do", "jane.woundsheet", "damage lethal=1", "damage lethal=-1"], "lethal"),
        (["do", "jane.woundsheet", "damage lethal=10001"], "10,000"),
        (["do", "jane.woundsheet", "damage leathal=1"], "leathal"),
        (["do", "jane.woundsheet", "wait weeks=99999"], "100 years"),
        (["do", "jane.woundsheet", "set health=61"], "60"),
        (["do", "jane.woundsheet", "set name='Jane"], "quot"),
        (["do", "jane.woundsheet", "stay-conscious successes=1"], "due"),
        (["do", "jane.woundsheet", "juggle"], "juggle"),
        (["do", "jane.woundsheet", "undo"], "nothing to undo"),
        (["new", "jane.woundsheet", "--game", "cofd"], "already exists"),
        (["new", "joan.woundsheet", "--game", "chess"], "chess"),
        (["new", "joan.woundsheet"], "--game"),
        (["show", "nobody.woundsheet"], "nobody.woundsheet"),
        (["export", "jane.woundsheet", "--to", "jane.docx"], ".pdf"),
        (["export", "jane.woundsheet", "--to", "nowhere/jane.md"], "nowhere"),
        (["import", "jane.woundsheet", "--to", "jane.woundsheet"], "already exists"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause_and_changes_nothing(woundsheet, tmp_path, words, cause):
    def files():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}

    before = files()
    code, out, error = woundsheet(*words)
    assert (code, out, error.count("\n"), files()) == (1, "", 1, before)
    assert cause in error.casefold()


def test_export_takes_a_folder_and_replaces_only_when_told(woundsheet, tmp_path):
    woundsheet("new", "Abe.woundsheet", "--game", "steps")
    assert woundsheet("export", ".", "--to", "party.pdf")[0] == 0
    assert [page.split()[0] for page in pages_in(tmp_path / "party.pdf")] == ["Abe", "Jane"]
    assert "--overwrite" in woundsheet("export", ".", "--to", "party.pdf", "--layout", "roster")[2]
    woundsheet("export", ".", "--to", "party.pdf", "--layout", "roster", "--overwrite")
    assert len(pages_in(tmp_path / "party.pdf")) == 1
    woundsheet("export", ".", "--to", "each/", "--format", "md")
    assert sorted(path.name for path in (tmp_path / "each").iterdir()) == ["Abe.md", "Jane.md"]


@pytest.mark.parametrize("game", GAMES)
def test_new_do_and_show_load_neither_qt_nor_another_game(game, tmp_path):
    script = f"""
import sys
from sheet.cli import main
for words in (["new", "a", "--game", "{game}"], ["do", "a", "next-turn"], ["show", "a"]):
    assert main(words) == 0
print(*sys.modules, file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=True)
    modules = done.stderr.decode().split()
    assert [name for name in modules if name.startswith(("PySide6", "pypdf"))] == []
    assert len({name.split(".")[2] for name in modules if name.startswith("sheet.games.")}) == 1


@pytest.fixture(autouse=True)
def _application(qapp):
    """An export would start one that cannot hold the later tests' windows."""
