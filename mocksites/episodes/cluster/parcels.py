"""Files on their way between machines."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from mocksites.world.errors import Invalid

#: By relative path: a file's content, and whether it may be run.
Parcel = dict[str, tuple[bytes, bool]]

MOST_SENT_BYTES = 100 * 2**20
_EPISODE = re.compile(r".*/variant-\d+/[^/]+(?=/)")
#: A folder that has one of these is taken for a finished episode.
_LAST = ("episode.json", "row.json")


def pack(root: Path, files: Iterable[Path]) -> Parcel:
    return {file.relative_to(root).as_posix(): (file.read_bytes(), os.access(file, os.X_OK)) for file in files}


def pack_sources(root: Path, paths: Iterable[Path], leaving: Path | None) -> Parcel:
    """What every worker needs of `paths`, which are in `root`. Raises Invalid if that is too much to send."""
    files, size = [], 0
    for path in paths:
        for file in _sources_in(path, leaving and leaving.resolve()):
            files.append(file)
            if (size := size + file.stat().st_size) > MOST_SENT_BYTES:
                limit = f"{MOST_SENT_BYTES // 2**20} MiB"
                raise Invalid(f"With this, more than {limit} would be sent to each worker.", str(path))
    return pack(root, files)


def _sources_in(path: Path, leaving: Path | None) -> Iterator[Path]:
    """Hidden files often hold secrets, and the rest that is left out is large and made again where it is needed."""
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path, followlinks=True):
        if "pyvenv.cfg" in names or (Path(folder).resolve() == leaving and Path(folder) != path):
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name not in ("__pycache__", "node_modules")]
        yield from (file for name in names if name[0] != "." and (file := Path(folder, name)).is_file())


def unpack(parcel: Parcel, root: Path) -> None:
    """An episode's folder takes the place of any that was there, and is not taken for finished before it is whole."""
    for folder in {found[0] for name in parcel if (found := _EPISODE.match(name))}:
        shutil.rmtree(root / folder, ignore_errors=True)
    for name in sorted(parcel, key=lambda name: (name.endswith(_LAST), name)):
        (content, is_program), file = parcel[name], root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        (draft := file.with_name(f"{file.name}.part")).write_bytes(content)
        if is_program:
            draft.chmod(0o755)
        draft.replace(file)
