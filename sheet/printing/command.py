"""`woundsheet export`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from sheet.printing.character_pages import character_pages
from sheet.printing.content import content_of
from sheet.printing.devices import ensure_application, local_paper, paper_points, pdf_of
from sheet.storage.disk import write_atomically
from sheet.storage.sheet_files import load_sheet


def export_command(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--to", required=True, type=Path, metavar="OUT")
    parser.add_argument("--fill", choices=("filled", "unhurt", "blank"), default="filled")
    asked = parser.parse_intermixed_args(words)
    sheets = [load_sheet(file) for file in asked.files]
    ensure_application()
    paper = local_paper()
    pages = (page for sheet in sheets for page in character_pages(content_of(sheet, asked.fill), paper_points(paper)))
    write_atomically(asked.to, pdf_of(pages, paper, sheets[0].character.name))
