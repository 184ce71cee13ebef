"""Where things are kept. `WOUNDSHEET_HOME` moves them all."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("Woundsheet", appauthor=False)


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("WOUNDSHEET_HOME", "").strip()
    return Path(home).expanduser().absolute() / name if home else usual


def data_folder() -> Path:
    return _folder("data", _PLATFORM.user_data_path)


def config_folder() -> Path:
    return _folder("config", _PLATFORM.user_config_path)


def log_folder() -> Path:
    return _folder("logs", _PLATFORM.user_log_path)


def lock_folder() -> Path:
    """Not beside the files, where locks would litter a synced folder."""
    return _folder("cache", _PLATFORM.user_cache_path) / "locks"
