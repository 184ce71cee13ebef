"""Finds what does not fit."""

from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea, QTabBar, QTableView, QWidget

from sheet.ui.widgets.labels import OneLine


def _called(widget):
    words = widget.text() if isinstance(widget, QLabel | QAbstractButton) else widget.accessibleName()
    return f"{type(widget).__name__} {words!r}"


def _is_squeezed(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height() + 1
    if isinstance(widget, OneLine) or not isinstance(widget, QLabel | QAbstractButton) or not widget.text():
        return False
    ends_itself = widget.sizePolicy().horizontalPolicy() == widget.sizePolicy().Policy.Ignored
    needed = widget.minimumSizeHint().boundedTo(widget.maximumSize())
    return (needed.width() > widget.width() + 1 and not ends_itself) or needed.height() > widget.height() + 2


def clipped(top):
    """Words cut off, widgets that stick out of their parents, and anything that scrolls sideways."""
    found = []
    for widget in top.findChildren(QWidget):
        if not widget.isVisible() or widget.window() is not top:
            continue
        parent = widget.parentWidget()
        if isinstance(widget, QTabBar) and widget.sizeHint().width() > widget.width():
            found.append("the tabs do not all fit")
        elif isinstance(widget, QScrollArea | QTableView) and widget.horizontalScrollBar().maximum():
            found.append(f"scrolls sideways by {widget.horizontalScrollBar().maximum()}")
        elif _is_squeezed(widget):
            found.append(f"{_called(widget)} is cut off")
        elif (
            "viewport" not in parent.objectName()
            and not parent.rect().adjusted(-1, -1, 1, 1).contains(widget.geometry())
            and widget.width()
            and widget.height()
        ):
            found.append(f"{_called(widget)} sticks out of {_called(parent)}")
    return found
