"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QCursor
from PySide6.QtWidgets import QMenu

from sheet.storage.settings import ThemeName
from sheet.ui.commands import Errand, Key
from sheet.ui.errands import characters, chronicles, files, guidance, history, viewing

if TYPE_CHECKING:
    from sheet.ui.window import Window

_THEME_TITLES: dict[ThemeName, str] = {
    "system": "The &system's theme",
    "light": "&Light theme",
    "dark": "&Dark theme",
    "high-contrast": "&High-contrast theme",
}


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._commands = window.commands
        builders = (self._file, self._edit, self._character, self._chronicle, self._view, self._help)
        for build, menu in zip(builders, window.bare_menus, strict=True):
            build(menu)

    def _item(self, menu: QMenu, text: str, errand: Errand, keys: Key | str | None = None) -> QAction:
        menu.addAction(item := self._commands.add(text, errand, keys))
        return item

    def _filled_on_opening(self, parent: QMenu, title: str, fill: Callable[["Window", QMenu], object]) -> None:
        menu = QMenu(title, parent)
        parent.addMenu(menu)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(fill, self._window, menu))

    def _file(self, menu: QMenu) -> None:
        self.new = self._item(menu, "&New character", characters.show_welcome, Key.New)
        self._item(menu, "&Open…", files.choose_files, Key.Open)
        self._item(menu, "&Import…", files.choose_imports, "Ctrl+I")
        self._item(menu, "&Save now", files.save_now, Key.Save)
        menu.addSeparator()
        menu.addActions([self._commands.print, self._commands.export])
        menu.addSeparator()
        self._item(menu, "&Trash…", history.show_trash)
        self._item(menu, "&Back up the library…", files.back_up_library)
        self._item(menu, "&Restore a library backup…", files.choose_archive)
        self._item(menu, "&Move the library to a folder…", files.move_library)
        menu.addSeparator()
        self._item(menu, "&Quit", lambda window: window.close(), "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        menu.addActions([self._commands.undo, self._commands.redo])
        menu.addSeparator()
        self._item(menu, "Copy as &text", characters.copy_as_text, "Ctrl+Shift+C")
        self._item(menu, "&Find a character", viewing.find_character, Key.Find)
        self._item(menu, "&Do anything…", guidance.show_palette, "Ctrl+K")
        menu.addSeparator()
        self._item(menu, "Your &catalogue…", guidance.show_catalogue)

    def _character(self, menu: QMenu) -> None:
        self._character_menu = menu
        self._item(menu, "&Rename", characters.rename, "Ctrl+R")
        self._item(menu, "D&uplicate", characters.copy, "Ctrl+D")
        self._filled_on_opening(menu, "&Move to", chronicles.fill_destinations)
        self._archive = self._item(menu, "&Archive", characters.archive)
        self._flag = self._item(menu, "Stop &time for their crises", characters.flag)
        self._flag.setCheckable(True)
        menu.addSeparator()
        self._item(menu, "&Send a copy…", files.send_copy)
        self._item(menu, "&Backups…", history.show_backups)
        self._item(menu, "Show the &file", files.show_file)
        menu.addSeparator()
        self._item(menu, "&Delete", characters.delete)
        menu.aboutToShow.connect(self._describe_chosen)

    def _chronicle(self, menu: QMenu) -> None:
        self._filled_on_opening(menu, "&Go to", chronicles.fill_choices)
        self._item(menu, "&New chronicle…", chronicles.create)
        self._item(menu, "Open the &sample chronicle", chronicles.open_sample)
        menu.addSeparator()
        self._item(menu, "Name, calendar and &house rules…", chronicles.edit)
        self._item(menu, "&Move to a shared folder…", chronicles.move_to_folder)
        self._item(menu, "&Delete the chronicle", chronicles.delete)

    def _view(self, menu: QMenu) -> None:
        self.table = self._item(menu, "&Table", lambda window: window.show_table(), "Ctrl+T")
        self.players_view = self._item(menu, "&Players' view", viewing.show_players_view)
        self._item(menu, "&Next character", partial(viewing.step_character, by=1), "Ctrl+PgDown")
        self._item(menu, "Pre&vious character", partial(viewing.step_character, by=-1), "Ctrl+PgUp")
        menu.addSeparator()
        menu.addAction(self._commands.sidebar)
        self._item(menu, "&Archived characters", viewing.toggle_archived).setCheckable(True)
        menu.addSeparator()
        themes, group = QMenu("T&heme", menu), QActionGroup(menu)
        menu.addMenu(themes)
        for name, text in _THEME_TITLES.items():
            item = group.addAction(self._item(themes, text, partial(viewing.choose_theme, name=name)))
            item.setCheckable(True)
            item.setChecked(name == self._window.settings.theme)
        self._item(menu, "Lar&ger text", partial(viewing.step_text_size, by=1), "Ctrl++; Ctrl+=")
        self._item(menu, "S&maller text", partial(viewing.step_text_size, by=-1), "Ctrl+-")
        self._item(menu, "&Usual text size", partial(viewing.step_text_size, by=0), "Ctrl+0")

    def _help(self, menu: QMenu) -> None:
        self._item(menu, "&Rules of this game", guidance.show_rules, "F1")
        self._item(menu, "&Keyboard shortcuts", guidance.show_shortcuts, "Ctrl+/")
        self._item(menu, "&About Woundsheet", guidance.show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def show_character_menu(self) -> None:
        if self._window.chosen:
            self._character_menu.popup(QCursor.pos())

    def _describe_chosen(self) -> None:
        chosen = [live.sheet.character for live in self._window.chosen]
        self._archive.setText(
            "Bring back from the &archive" if chosen and all(one.archived for one in chosen) else "&Archive"
        )
        self._flag.setVisible(any(one.npc for one in chosen))
        self._flag.setChecked(all(one.stops_time for one in chosen if one.npc))
