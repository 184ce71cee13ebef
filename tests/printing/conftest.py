import pytest

from sheet.printing.export import export
from sheet.printing.job import Job


@pytest.fixture
def exported(qapp, tmp_path):
    """The file that these sheets make."""

    def exported(kind, *sheets, **choices):
        job = Job(sheets=sheets, title=sheets[0].character.name, **choices)
        return export(job, kind, tmp_path / f"out.{kind}", may_replace=lambda _: True)[0]

    return exported
