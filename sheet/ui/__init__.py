"""The window. Only the entry point imports this."""

import builtins

import PySide6  # noqa: F401

# PySide reads the source of every module imported after it, to serve `from __feature__ import …`, which we never use.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
