"""Which names a file, a branch or a tag may have."""

import re

from dulwich.refs import Ref, check_ref_format

from mocksites.sites.gitlab.git.errors import GitError

MAX_DEPTH = 64
NO_COMMIT = "0" * 40

# Windows and macOS also read these spellings as the `.git` folder.
_DOT_GIT = re.compile(r"(\.git|git~1)[. ]*([:\\].*)?", re.IGNORECASE)
_INVISIBLE = re.compile("[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def is_entry_name(name: str) -> bool:
    """Whether git can safely check out a file or folder of this name."""
    return (
        name not in ("", ".", "..")
        and "/" not in name
        and not _UNPRINTABLE.search(name)
        and len(name.encode()) <= 255
        and not _DOT_GIT.fullmatch(_INVISIBLE.sub("", name))
    )


def split_path(path: str) -> list[str]:
    """The parts of a path inside a repository. Raises GitError if no file may have it."""
    parts = path.split("/")
    if ".." in parts:
        raise GitError("Path cannot include directory traversal")
    if len(parts) > MAX_DEPTH:
        raise GitError(f"Path is nested more than {MAX_DEPTH} folders deep")
    if not all(map(is_entry_name, parts)):
        raise GitError(f"{path!r} is not a valid path for a file")
    return parts


def is_ref_name(name: str) -> bool:
    """Whether a branch or tag may have this short name. Names that would read as something else are out."""
    if name in ("", "HEAD", "@") or name.startswith(("-", "refs/")) or re.fullmatch("[0-9a-fA-F]{40}", name):
        return False
    if _UNPRINTABLE.search(name) or len(name.encode()) > 255:
        return False
    if any(part == "" or part.endswith(".lock") for part in name.split("/")):
        return False
    return bool(check_ref_format(Ref(f"refs/heads/{name}".encode())))
