"""Three-way merges of trees, and what is built on them: merge, cherry-pick, revert and rebase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from mocksites.sites.gitlab.git.cache import BoundedCache
from mocksites.sites.gitlab.git.changes import Change, changed_files, changed_paths
from mocksites.sites.gitlab.git.diffs import commit_diff
from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.history import commits_between, is_ancestor, merge_bases
from mocksites.sites.gitlab.git.lines import Clash, merge_lines
from mocksites.sites.gitlab.git.objects import BLOB, EMPTY_TREE, Commit, Entry, RawObject, Signature, is_binary
from mocksites.sites.gitlab.git.repository import Content, Repository

T = TypeVar("T")


@dataclass(frozen=True)
class Conflict:
    """A file that cannot be merged. `pieces` is its text with the clashes, or empty if no edit could settle it."""

    path: str
    reason: str
    pieces: Sequence[bytes | Clash] = ()

    def with_markers(self, ours: str, theirs: str) -> bytes:
        """The text with git's conflict markers, labelled with the names of the two sides."""
        parts = []
        for piece in self.pieces:
            if isinstance(piece, Clash):
                first, second = (side if side[-1:] in (b"", b"\n") else side + b"\n" for side in piece)
                parts += [f"<<<<<<< {ours}\n".encode(), first, b"=======\n", second, f">>>>>>> {theirs}\n".encode()]
            else:
                parts.append(piece)
        return b"".join(parts)


class MergeConflict(GitError):
    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        super().__init__(f"There are conflicts in {', '.join(conflict.path for conflict in conflicts)}")
        self.conflicts = conflicts


class Merged(NamedTuple):
    """A merge's tree. Where there are conflicts, it holds a stand-in for each."""

    tree: str
    conflicts: Sequence[Conflict]

    def clean_tree(self) -> str:
        if self.conflicts:
            raise MergeConflict(self.conflicts)
        return self.tree


def _weigh(conflicts: Sequence[Conflict]) -> int:
    return 500 + sum(500 + len(conflict.with_markers("", "")) for conflict in conflicts)


_CONFLICTS: BoundedCache[Sequence[Conflict]] = BoundedCache(16 * 2**20, _weigh)


def merge(repository: Repository, ours: str, theirs: str, resolutions: Mapping[str, bytes] | None = None) -> Merged:
    """Merge two commits. `resolutions` gives the content for files whose text conflicts."""
    base = _base_tree(repository, merge_bases(repository, [ours], theirs))
    return merge_trees(repository, base, repository.root(ours), repository.root(theirs), resolutions)


def find_conflicts(repository: Repository, ours: str, theirs: str) -> Sequence[Conflict]:
    """What stands in the way of merging two commits. Writes nothing to the repository."""
    key = repository.commit(ours).sha, repository.commit(theirs).sha
    return _CONFLICTS.get(key, lambda: merge(repository.scratch(), ours, theirs).conflicts)


def merge_trees(
    repository: Repository, base: str, ours: str, theirs: str, resolutions: Mapping[str, bytes] | None = None
) -> Merged:
    if base == theirs or ours == theirs:
        return Merged(ours, ())
    if base == ours:
        return Merged(theirs, ())
    return _TreeMerge(repository, resolutions or {}).run(base, ours, theirs)


def cherry_pick(repository: Repository, commit: Commit, onto: str) -> str:
    """The tree of `onto` with a commit's changes, taken against its first parent. Raises MergeConflict."""
    before = repository.root(commit.first_parent)
    return merge_trees(repository, before, repository.root(onto), commit.tree).clean_tree()


def revert(repository: Repository, commit: Commit, onto: str) -> str:
    """The tree of `onto` with a commit's changes undone. Raises MergeConflict."""
    before = repository.root(commit.first_parent)
    return merge_trees(repository, commit.tree, repository.root(onto), before).clean_tree()


def rebase(repository: Repository, head: str, onto: str, committer: Signature) -> str:
    """Replay on `onto` the commits that only `head` has, and return the last. Raises MergeConflict.

    As in git, merge commits are left out, and so are commits whose changes are already there, or were and have
    since been edited.
    """
    commits = commits_between(repository, onto, head)
    if is_ancestor(repository, onto, head) and all(len(commit.parents) == 1 for commit in commits):
        return head
    upstream: dict[frozenset[str], list[Commit]] = {}
    for commit in commits_between(repository, head, onto):
        if len(commit.parents) < 2 and (paths := _touched(repository, commit)):
            upstream.setdefault(paths, []).append(commit)
    for commit in reversed(commits):
        if len(commit.parents) > 1:
            continue
        alike = upstream.get(_touched(repository, commit), ())
        if any(_patch_identity(repository, other) == _patch_identity(repository, commit) for other in alike):
            continue
        tree = cherry_pick(repository, commit, onto)
        began_empty = commit.tree == repository.root(commit.first_parent)
        if tree != repository.root(onto) or began_empty:
            onto = repository.write_commit(
                tree, [onto], message=commit.message, author=commit.author, committer=committer
            )
    return onto


def _touched(repository: Repository, commit: Commit) -> frozenset[str]:
    changes = changed_paths(repository, repository.root(commit.first_parent), commit.tree)
    return frozenset(change.new_path for change in changes)


def _patch_identity(repository: Repository, commit: Commit) -> list[object]:
    """What a commit shares with its cherry-picks: its diff, less the line numbers."""
    return [
        (
            file.old_path,
            file.new_path,
            [entry and entry.mode for entry in (file.old, file.new)],
            [(line.sign, line.content) for line in file.lines] or (file.old, file.new),
        )
        for file in commit_diff(repository, commit)
    ]


def _base_tree(repository: Repository, bases: list[str]) -> str:
    """The tree to merge against. Several merge bases are first merged with each other, conflicts and all."""
    if not bases:
        return EMPTY_TREE
    oldest, *others = reversed(bases)
    tree, included = repository.root(oldest), [oldest]
    for other in others:
        base = _base_tree(repository, merge_bases(repository, included, other))
        tree = merge_trees(repository, base, tree, repository.root(other)).tree
        included.append(other)
    return tree


def _pick(base: T, ours: T, theirs: T) -> T | None:
    """The value that wins a three-way comparison, or None if the sides disagree."""
    if ours == theirs or base == theirs:
        return ours
    return theirs if base == ours else None


class _TreeMerge:
    """Applies their changes to our tree, following each file of the base to where each side put it."""

    def __init__(self, repository: Repository, resolutions: Mapping[str, bytes]) -> None:
        self.repository = repository
        self.resolutions = resolutions
        self.conflicts: list[Conflict] = []

    def run(self, base: str, ours: str, theirs: str) -> Merged:
        our_changes = {each.old_path: each for each in changed_files(self.repository, base, ours) if each.old}
        before = self.repository.files(ours)
        files = dict(before)
        arriving: list[tuple[str, Entry]] = []
        for their in changed_files(self.repository, base, theirs):
            if their.old is None:
                arriving += [(their.new_path, their.new)] if their.new else []
                continue
            our = our_changes.get(their.old_path, Change(their.old_path, their.old_path, their.old, their.old))
            if our.new:
                del files[our.new_path]
            arriving += self._follow(our, their)
        for path, entry in arriving:
            files[path] = self._merge_file(path, None, files[path], entry) if path in files else entry

        folders = {path[:index] for path in files for index, letter in enumerate(path) if letter == "/"}
        for path in sorted(folders & files.keys()):
            self.conflicts.append(Conflict(path, "is a file on one side and a directory on the other"))
            del files[path]
        edits: dict[str, Content] = {path: None for path in before if path not in files}
        edits |= {path: entry for path, entry in files.items() if before.get(path) != entry}
        return Merged(self.repository.write_tree(ours, edits), tuple(self.conflicts))

    def _follow(self, our: Change, their: Change) -> list[tuple[str, Entry]]:
        """Where one file of the base ends up, and as what."""
        if our.new is None or their.new is None:
            kept = our if our.new else their
            if kept.new is None or (kept.new_path, kept.new) == (kept.old_path, kept.old):
                return []
            self.conflicts.append(Conflict(kept.new_path, "was deleted on one side and changed on the other"))
            return [(kept.new_path, kept.new)]
        path = _pick(our.old_path, our.new_path, their.new_path)
        if path is None:
            self.conflicts.append(Conflict(our.old_path, "was renamed differently on the two sides"))
            return [(our.new_path, our.new), (their.new_path, their.new)]
        if our.new_path != their.new_path and (our.changes_type or their.changes_type):
            self.conflicts.append(Conflict(our.old_path, "was renamed on one side and changed its type on the other"))
            return [(our.new_path, our.new), (their.new_path, their.new)]
        return [(path, self._merge_file(path, our.old, our.new, their.new))]

    def _merge_file(self, path: str, base: Entry | None, ours: Entry, theirs: Entry) -> Entry:
        if whole := _pick(base, ours, theirs):
            return whole
        mode = _pick(base.mode if base else None, ours.mode, theirs.mode)
        if mode is None or not (ours.is_regular and theirs.is_regular):
            self.conflicts.append(Conflict(path, "has a different type, mode or link on the two sides"))
            return ours
        if sha := _pick(base.sha if base else None, ours.sha, theirs.sha):
            return Entry(mode, sha)
        versions = [self.repository.content(entry) for entry in (base, ours, theirs)]
        if any(map(is_binary, versions)):
            self.conflicts.append(Conflict(path, "is binary and was changed on both sides"))
            return ours
        conflict = Conflict(path, "was changed on both sides", merge_lines(*versions))
        content = conflict.with_markers("ours", "theirs")
        if any(isinstance(piece, Clash) for piece in conflict.pieces):
            if path in self.resolutions:
                content = self.resolutions[path]
            else:
                self.conflicts.append(conflict)
        return Entry(mode, self.repository.add(RawObject(BLOB, content)))
