from sheet.engine.model.character import ConditionDefinition
from sheet.storage.catalogues import catalogue_folder, keep_definition
from tests.playing import make


def test_a_condition_goes_to_a_friend_as_a_file_and_travels_in_the_character(
    open_sheet, start, will_choose, tmp_path, monkeypatch
):
    player = open_sheet(sheet := make("cofd"))
    keep_definition(sheet.game, ConditionDefinition("Hexed", effect="Luck runs out.", penalty=-2))
    player.choose("Edit", "Your catalogue…")
    file = will_choose(tmp_path / "hexes.toml")
    player.click("Save as a file…")
    player.click("Close")
    player.window.close()

    monkeypatch.setenv("WOUNDSHEET_HOME", str(tmp_path / "friend"))
    friend = open_sheet(make("cofd", name="Ada"))
    friend.drop(file)
    assert friend.notice == "Added 1 entry to your Chronicles of Darkness catalogue."
    friend.fill("Add a condition", "hex\n")
    ada = friend.window.workspace.open_sheet.path
    friend.window.close()

    monkeypatch.setenv("WOUNDSHEET_HOME", str(tmp_path / "stranger"))
    stranger = start(ada)
    assert stranger.status["penalty"] == -2
    assert "Luck runs out." in stranger.reads()


def test_a_bad_entry_is_named_and_the_rest_still_loads(open_sheet):
    player = open_sheet(sheet := make("cofd"))
    catalogue_folder(sheet.game).mkdir(parents=True)
    entries = '[[condition]]\nname = "Soggy"\npenalty = "lots"\n[[condition]]\nname = "Hexed"\n'
    (catalogue_folder(sheet.game) / "house.toml").write_text(entries)
    player.fill("Add a condition", "hex\n")
    assert player.status["conditions"] == ["hexed"]
    assert "house.toml" in player.notice
    assert "Soggy" in player.notice


def test_a_catalogue_chosen_in_import_is_added(open_sheet, will_choose, tmp_path):
    player = open_sheet(make("cofd"))
    will_choose(tmp_path / "house.TOML").write_text('game = "cofd"\n[[condition]]\nname = "Hexed"\n')
    player.choose("File", "Import…")
    assert player.notice == "Added 1 entry to your Chronicles of Darkness catalogue."


def test_an_entry_can_be_typed_below_those_that_were_kept(open_sheet):
    player = open_sheet(sheet := make("cofd"))
    keep_definition(sheet.game, ConditionDefinition("Soggy"))
    with (catalogue_folder(sheet.game) / "mine.toml").open("a") as mine:
        mine.write('\n[[condition]]\nname = "Hexed"\n')
    for typed in ("sog\n", "hex\n"):
        player.fill("Add a condition", typed)
    assert player.status["conditions"] == ["soggy", "hexed"]
