"""Which files differ between two trees, and which of them were renamed."""

import re
from collections import Counter
from collections.abc import Iterator
from stat import S_IFMT
from typing import NamedTuple

from mocksites.sites.gitlab.git.objects import EMPTY_TREE, Entry, is_binary
from mocksites.sites.gitlab.git.repository import Repository

# Beyond this many pairs of a deleted and an added file, only unedited files are recognised as renamed.
_MAX_COMPARISONS = 40_000
_CHUNK = re.compile(rb"[^\n]{0,63}\n|[^\n]{1,64}")


class Change(NamedTuple):
    """One file before and after. `old` is None for a new file, `new` for a deleted one."""

    old_path: str
    new_path: str
    old: Entry | None
    new: Entry | None

    @property
    def changes_type(self) -> bool:
        """Whether one of a file, a symbolic link and a submodule became another."""
        return bool(self.old and self.new and S_IFMT(self.old.mode) != S_IFMT(self.new.mode))


def changed_paths(repository: Repository, old_tree: str, new_tree: str, prefix: str = "") -> Iterator[Change]:
    """The differences path by path, so a renamed file appears as one deleted and one added."""
    before, after = repository.tree(old_tree), repository.tree(new_tree)
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name), after.get(name)
        if old == new:
            continue
        old_file, new_file = (None if entry and entry.is_folder else entry for entry in (old, new))
        if old_file or new_file:
            yield Change(prefix + name, prefix + name, old_file, new_file)
        old_folder, new_folder = (entry.sha if entry and entry.is_folder else EMPTY_TREE for entry in (old, new))
        if old_folder != new_folder:
            yield from changed_paths(repository, old_folder, new_folder, f"{prefix}{name}/")


def changed_files(repository: Repository, old_tree: str, new_tree: str) -> list[Change]:
    """The differences with renames paired up as git does: a file keeps its identity if half of it survives."""
    changes = list(changed_paths(repository, old_tree, new_tree))
    deleted = {each.old_path: each.old for each in changes if each.old and not each.new}
    # Empty files are all alike, so nothing says that one became another.
    deleted = {path: entry for path, entry in deleted.items() if repository.content(entry)}
    added = {each.new_path: each.new for each in changes if each.new and not each.old}
    sources = _find_renames(repository, deleted, added) if deleted and added else {}
    moved = set(sources.values())
    return [
        each._replace(old_path=source, old=deleted[source]) if (source := sources.get(each.new_path)) else each
        for each in changes
        if each.old_path not in moved
    ]


def _find_renames(repository: Repository, deleted: dict[str, Entry], added: dict[str, Entry]) -> dict[str, str]:
    """The old path of each renamed file, by its new path."""
    sources: dict[str, str] = {}
    by_content: dict[tuple[str, bool], list[str]] = {}
    for path, entry in deleted.items():
        by_content.setdefault((entry.sha, entry.is_regular), []).append(path)
    for path, entry in added.items():
        if twins := by_content.get((entry.sha, entry.is_regular)):
            sources[path] = next((twin for twin in twins[:100] if _same_name(twin, path)), twins[0])
            twins.remove(sources[path])

    taken = set(sources.values())
    old = {path: entry for path, entry in deleted.items() if entry.is_regular and path not in taken}
    new = {path: entry for path, entry in added.items() if entry.is_regular and path not in sources}
    if not 0 < len(old) * len(new) <= _MAX_COMPARISONS:
        return sources
    contents = {path: repository.blob(entry.sha) for path, entry in (old | new).items()}
    chunks = {path: _chunks(content) for path, content in contents.items()}
    candidates = []
    for source in old:
        for target in new:
            similarity = (chunks[source] & chunks[target]).total() / max(len(contents[source]), len(contents[target]))
            if similarity >= 0.5:
                moved_only = _same_name(source, target) and similarity >= 0.75
                candidates.append((not moved_only, -similarity, target, source))
    for *_, target, source in sorted(candidates):
        if target not in sources and source not in taken:
            sources[target] = source
            taken.add(source)
    return sources


def _chunks(content: bytes) -> Counter[bytes]:
    """How many bytes each distinct line, or piece of a long line, accounts for. CRLF counts as LF."""
    if not is_binary(content):
        content = content.replace(b"\r\n", b"\n")
    return Counter({chunk: count * len(chunk) for chunk, count in Counter(_CHUNK.findall(content)).items()})


def _same_name(one: str, other: str) -> bool:
    return one.rpartition("/")[2] == other.rpartition("/")[2]
