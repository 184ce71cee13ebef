"""The table as players may see it, for a second screen: no notes, and NPCs' health only in words."""

from PySide6.QtCore import QIdentityProxyModel, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from sheet.drawing.fonts import font
from sheet.drawing.marks import draw_miniature
from sheet.engine.words import dotted
from sheet.ui.look import look, px, text_style
from sheet.ui.models.listing import Index
from sheet.ui.models.roster import Column, Role, RosterModel
from sheet.ui.widgets.labels import OneLine
from sheet.ui.widgets.layouts import column

SHOWN = (Column.NAME, Column.HEALTH, Column.CONDITIONS)


class PublicModel(QIdentityProxyModel):
    def __init__(self, roster: RosterModel, parent: QWidget) -> None:
        super().__init__(parent)
        self.roster = roster
        self.setSourceModel(roster)

    def marks(self, row: int) -> str:
        return "" if self.roster.lives[row].sheet.character.npc else self.roster.line(row).marks

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole) or index.column() not in SHOWN:
            return None
        row, line = index.row(), self.roster.line(index.row())
        if index.column() == Column.NAME:
            return line.name
        if self.roster.lives[row].sheet.character.npc:
            return line.glance.in_words if index.column() == Column.HEALTH else ""
        if index.column() == Column.HEALTH:
            return line.health if role == Role.AccessibleTextRole else ""
        return dotted(line.glance.penalty, self.roster.words(row, Column.CONDITIONS))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        shown = super().headerData(section, orientation, role)
        return "" if shown == "⋮" else shown


class _TrackDelegate(QStyledItemDelegate):
    def __init__(self, model: PublicModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if marks := self._model.marks(index.row()):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            inset = option.rect.height() * 0.2
            draw_miniature(painter, QRectF(option.rect).adjusted(px(4), inset, -px(12), -inset), marks, look.theme)


class PlayersView(QWidget):
    def __init__(self, roster: RosterModel, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Players' view")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.model = PublicModel(roster, self)
        self._title = OneLine(face="title", size=30)
        self._table = table = QTableView(showGrid=False, wordWrap=False)
        table.setObjectName("roster")
        table.setAccessibleName("Everyone")
        table.setModel(self.model)
        table.setItemDelegateForColumn(Column.HEALTH, _TrackDelegate(self.model))
        table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        table.horizontalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().setFixedWidth(px(36))
        for hidden in set(Column) - set(SHOWN):
            table.hideColumn(hidden)
        self.setLayout(column(self._title, table, margin=(20, 14)))
        for signal in (roster.chronicle_changed, roster.modelReset, roster.rowsInserted):
            signal.connect(self._fit)
        self.resize(px(900), px(620))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """As large as the screen allows, to be read from across the room."""
        self._title.say(self.model.roster.chronicle.name)
        height = max(px(30), min(px(64), (self.height() - px(90)) // max(1, self.model.rowCount())))
        self._table.verticalHeader().setDefaultSectionSize(height)
        self._table.setFont(font(text_style(size=round(height * 0.4 / look.scale))))

    def keyPressEvent(self, event: object) -> None:
        """Keeps keys from becoming hits in the window behind."""
