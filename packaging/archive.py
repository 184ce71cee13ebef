"""Packs the built bundle for download, with its checksum."""

import hashlib
import platform
import shutil
import sys
from pathlib import Path

from sheet import __version__

DIST = Path(__file__).resolve().parent.parent / "dist"
LARGEST = 130  # MiB, unpacked

folder = DIST / ("Woundsheet.app" if sys.platform == "darwin" else "woundsheet")
size = sum(path.lstat().st_size for path in folder.rglob("*")) / 2**20
if size > LARGEST:
    sys.exit(f"{folder} takes {size:.0f} MiB, which is over the limit of {LARGEST} MiB.")
system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
name = f"woundsheet-{__version__}-{system}-{platform.machine().lower()}"
# A zip would lose the links between libraries.
archive = Path(shutil.make_archive(str(DIST / name), "zip" if system == "windows" else "gztar", DIST, folder.name))
checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
archive.with_name(f"{archive.name}.sha256").write_bytes(f"{checksum}  {archive.name}\n".encode())
print(f"Built {folder} ({size:.0f} MiB) and {archive.name} ({archive.stat().st_size / 2**20:.0f} MiB).")
