"""A button for one of the forms in `track_forms`, whose code is imported only when one is opened."""

from sheet.games.cofd.character import Person
from sheet.registry import load
from sheet.ui.controls import Controls
from sheet.ui.widgets.buttons import Button, Kind


def form_button(controls: Controls[Person], text: str, form: str, hint: str, kind: Kind = "plain") -> Button:
    button = Button(text, lambda: load(f"sheet.ui.panels.cofd.track_forms:{form}")(controls, button), kind, hint)
    return button
