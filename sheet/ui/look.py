"""The theme and text size in force, and the style sheet that follows from them."""

from string import Template

from msgspec.structs import asdict
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from sheet.drawing.fonts import Face, Style, font
from sheet.drawing.theme import LIGHT, Theme
from sheet.packaged import resource


class Look:
    """One for the whole application, as Qt's own palette is."""

    def __init__(self) -> None:
        self.theme = LIGHT
        self.scale = 1.0

    def wear(self, application: QApplication, theme: Theme, scale: float = 1.0) -> None:
        self.theme, self.scale = theme, scale
        application.setStyle("Fusion")
        application.setFont(font(text_style()))
        application.setPalette(_palette(theme))
        sizes = {"radius": 6, "big_radius": 10, "pad": 6, "field_pad": 5, "side": 11, "small": 3, "arrow_room": 22}
        scaled = {name: px(size) for name, size in sizes.items()}
        values = asdict(theme) | scaled | {"chevron": resource("icons/chevron.svg").as_posix()}
        application.setStyleSheet(Template(resource("style.qss").read_text("utf-8")).substitute(values))


look = Look()


def px(size: float) -> int:
    """A length that grows with the text size."""
    return round(size * look.scale)


def text_style(face: Face = "text", size: int = 13) -> Style:
    return face, px(size)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.field), QColor(theme.window))
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.field, (role.Base, role.HighlightedText)),
        (theme.card, (role.AlternateBase, role.ToolTipBase)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.info, (role.Highlight, role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.edge))
    return palette
