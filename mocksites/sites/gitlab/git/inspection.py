"""Checking a pack from outside before a repository takes it.

The rest of the engine relies on what is checked here: every object parses, every name is safe, and everything that an
object refers to is present and of the right kind.
"""

from collections.abc import Iterator

from dulwich.errors import FileFormatException
from dulwich.objects import ShaFile

from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.names import MAX_DEPTH, is_entry_name
from mocksites.sites.gitlab.git.objects import BLOB, COMMIT, KIND_NAMES, SUBMODULE, TAG, TREE
from mocksites.sites.gitlab.git.packs import Pack
from mocksites.sites.gitlab.git.repository import Repository

MAX_FILES = 100_000
_UNREADABLE = (FileFormatException, ValueError, OverflowError, OSError, AttributeError, TypeError, AssertionError)


def inspect_pack(repository: Repository, pack: Pack) -> None:
    """Raise GitError unless `pack` is sound. `repository` holds it along with what was there before."""
    for sha, raw in pack.objects.items():
        try:
            if raw.kind != BLOB:
                ShaFile.from_raw_string(raw.kind, raw.body).check()
            links = list(_links(repository, sha, raw.kind))
        except _UNREADABLE as error:
            raise GitError(f"The {KIND_NAMES[raw.kind]} {sha} is malformed: {error}") from error
        for target, kind in links:
            if not repository.holds(target, kind):
                raise GitError(f"The {KIND_NAMES[raw.kind]} {sha} needs the missing {KIND_NAMES[kind]} {target}")

    sizes: dict[str, tuple[int, int]] = {}
    for sha, raw in pack.objects.items():
        if raw.kind == TREE:
            _measure(repository, sha, sizes, 1)


def _links(repository: Repository, sha: str, kind: int) -> Iterator[tuple[str, int]]:
    if kind == COMMIT:
        commit = repository.commit(sha)
        yield commit.tree, TREE
        yield from ((parent, COMMIT) for parent in commit.parents)
    elif kind == TAG:
        tag = repository.tag(sha)
        yield tag.target, tag.target_kind
    elif kind == TREE:
        for name, entry in repository.tree(sha).items():
            if not is_entry_name(name):
                raise GitError(f"{name!r} is not a valid name for a file")
            if entry.mode != SUBMODULE:
                yield entry.sha, TREE if entry.is_folder else BLOB


def _measure(repository: Repository, tree: str, sizes: dict[str, tuple[int, int]], level: int) -> tuple[int, int]:
    """A tree's entries and depth once checked out. Ten trees that each list the next ten times make ten billion."""
    if tree not in sizes and level <= MAX_DEPTH:
        entries = repository.tree(tree).values()
        inner = [_measure(repository, entry.sha, sizes, level + 1) for entry in entries if entry.is_folder]
        sizes[tree] = len(entries) + sum(each[0] for each in inner), 1 + max((each[1] for each in inner), default=0)
    if level > MAX_DEPTH or sizes[tree][1] > MAX_DEPTH:
        raise GitError(f"Folders are nested more than the limit of {MAX_DEPTH} deep")
    if sizes[tree][0] > MAX_FILES:
        raise GitError(f"A commit holds more than the limit of {MAX_FILES:,} files")
    return sizes[tree]
