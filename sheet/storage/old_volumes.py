"""Where the oldest part of a history goes when a file would pass its limit. It is archived, never dropped."""

import zlib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from sheet.engine.history.log import History, Step, Volume, unpacked
from sheet.storage.disk import LARGEST_FILE, make_folder, safe_file_name, write_atomically
from sheet.storage.folders import data_folder

ROOM = LARGEST_FILE * 3 // 4  # the rest is for the state and the pictures
ARCHIVE_FOLDER = "old-journals"
ARCHIVED = "Older steps are archived"
_AS_GZIP = 16 + zlib.MAX_WBITS


def archived_files() -> list[Path]:
    return sorted((data_folder() / ARCHIVE_FOLDER).glob("*/*.gz"))


def keep_archived(owner_id: str, name: str, content: bytes) -> None:
    if not (file := make_folder(data_folder() / ARCHIVE_FOLDER / owner_id) / safe_file_name(name)).exists():
        write_atomically(file, content)


def _size(history: History) -> int:
    return sum(len(volume.packed) for volume in history.volumes) * 4 // 3 + len(msgspec.json.encode(history.recent))


def within_limit(owner_id: str, history: History) -> History:
    """The history itself or, if it is too large, its newer part. The last step archived lends the new root its id."""
    while _size(history) > ROOM:
        count, size = 0, 0
        while count < len(history.volumes) and size < ROOM // 3:
            size, count = size + len(history.volumes[count].packed), count + 1
        going = [step for volume in history.volumes[:count] for step in unpacked(volume)]
        if len(going) <= 1 and count == len(history.volumes):  # the size is in the latest steps themselves
            going, history = history.steps(), replace(history, recent=())
        name = f"{going[0].depth:09}-{going[-1].depth:09} {going[-1].id}.json.gz"
        keep_archived(owner_id, name, zlib.compress(msgspec.json.encode(going), 4, _AS_GZIP))
        root, rest = Step(id=going[-1].id, depth=going[-1].depth, label=ARCHIVED), history.volumes[count:]
        if rest:
            history = replace(history, volumes=(Volume.of([root]), *rest), redo=())
        else:
            history = replace(history, volumes=(), recent=(root, *history.recent), redo=())
    return history
