"""The base of every action: a frozen value that says what to do, with any dice already rolled."""

from typing import TYPE_CHECKING, ClassVar, Generic, Self

from sheet.engine.catalogue import Catalogue
from sheet.engine.character import C
from sheet.engine.values import Value

if TYPE_CHECKING:
    from sheet.engine.play import Play


class Action(Value, Generic[C], frozen=True, omit_defaults=True, tag_field="do"):
    """A subclass gives its command-line name as `tag`. Its fields are the command's `key=value` pairs."""

    # Whether it replaces a value, as against acting on whatever is there. Two such edits can conflict in a merge.
    sets_outright: ClassVar[bool] = False

    @classmethod
    def command(cls) -> str:
        return str(cls.__struct_config__.tag)

    def label(self) -> str:
        """Follows "Undo" in the menu. Left empty, the first thing that the action tells is used."""
        return ""

    def completed_from(self, catalogue: Catalogue) -> Self:
        """The action with any definition it names filled in, so that `run` needs no user's files."""
        return self

    def run(self, play: "Play[C]") -> None:
        """Change `play` and tell what happened, or raise `Refusal`."""
        raise NotImplementedError
