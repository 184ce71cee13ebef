import pytest
from PySide6.QtCore import QSizeF

from sheet.printing.character_pages import character_pages
from sheet.printing.content import content_of
from sheet.registry import game_named
from sheet.samples import sample_sheet


@pytest.mark.parametrize("game", ["cofd", "cofd-object"])
@pytest.mark.parametrize("fill", ["filled", "unhurt", "blank"])
@pytest.mark.parametrize("paper", [(595, 842), (612, 792)], ids=["A4", "Letter"])
def test_the_sample_fits_one_page(qapp, game, fill, paper):
    assert len(character_pages(content_of(sample_sheet(game_named(game)), fill), QSizeF(*paper))) == 1
