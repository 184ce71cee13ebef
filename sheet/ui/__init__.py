"""The window. Only the entry point imports this.

It first spares every start two things that PySide does for features that we never use. See docs/performance.md.
"""

import builtins
import sys
from importlib import import_module
from types import ModuleType

# PySide would compile its generator of type stubs from source.
for _name in ("pyi_generator", "enum_sig"):
    sys.modules.setdefault(f"shibokensupport.signature.lib.{_name}", ModuleType(_name))
import_module("PySide6")
# It would read the source of every module imported after it, looking for `from __feature__ import`.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
