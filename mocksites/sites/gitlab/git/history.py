"""Walking the commit graph.

Results are cached by SHA alone. That is safe because each function first reads its commits through the repository,
and a repository holds everything that its objects refer to.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mocksites.sites.gitlab.git.cache import BoundedCache
from mocksites.sites.gitlab.git.objects import Commit
from mocksites.sites.gitlab.git.repository import Repository

_LOGS: BoundedCache[Sequence[Commit]] = BoundedCache(200_000, len)
_ANCESTORS: BoundedCache[frozenset[str]] = BoundedCache(500_000, len)
_LAST_COMMITS: BoundedCache[dict[str, Commit]] = BoundedCache(50_000, len)


@dataclass(frozen=True)
class Contributor:
    name: str
    email: str
    commits: Sequence[Commit]


def ancestors(repository: Repository, head: str) -> frozenset[str]:
    """A commit and everything before it."""
    repository.commit(head)

    def collect() -> frozenset[str]:
        seen, pending = {head}, [head]
        while pending:
            fresh = [parent for parent in repository.commit(pending.pop()).parents if parent not in seen]
            seen.update(fresh)
            pending += fresh
        return frozenset(seen)

    return _ANCESTORS.get(head, collect)


def is_ancestor(repository: Repository, older: str, newer: str) -> bool:
    """Whether `newer` contains `older`. A commit contains itself."""
    return older in ancestors(repository, newer)


def log(repository: Repository, *heads: str, path: str = "") -> Sequence[Commit]:
    """The commits behind `heads`, newest first and never a parent before its child; with `path`, those touching it."""
    for head in heads:
        repository.commit(head)

    def collect() -> Sequence[Commit]:
        if path:
            return _touching(repository, heads, path)
        return _in_order(repository, frozenset().union(*(ancestors(repository, head) for head in heads)))

    return _LOGS.get((heads, path), collect)


def commits_between(repository: Repository, base: str | None, head: str) -> Sequence[Commit]:
    """What `git log base..head` lists."""
    excluded = ancestors(repository, base) if base else frozenset()
    return _in_order(repository, ancestors(repository, head) - excluded)


def first_parents(repository: Repository, head: str) -> Sequence[Commit]:
    commits = [repository.commit(head)]
    while commits[-1].parents:
        commits.append(repository.commit(commits[-1].parents[0]))
    return commits


def merge_bases(repository: Repository, ours: Iterable[str], theirs: str) -> list[str]:
    """The common ancestors that no other common ancestor follows, newest first. Criss-cross merges have several."""
    common = frozenset().union(*(ancestors(repository, head) for head in ours)) & ancestors(repository, theirs)
    followed = {parent for sha in common for parent in repository.commit(sha).parents}
    return [commit.sha for commit in _in_order(repository, common - followed)]


def merge_base(repository: Repository, ours: str, theirs: str) -> str | None:
    return next(iter(merge_bases(repository, [ours], theirs)), None)


def diff_refs(repository: Repository, target: str, source: str) -> dict[str, str | None]:
    """The three commits that fix what a merge request from `source` into `target` changes."""
    return {"base_sha": merge_base(repository, target, source), "start_sha": target, "head_sha": source}


def divergence(repository: Repository, base: str, head: str) -> tuple[int, int]:
    """How many commits `head` is behind and ahead of `base`."""
    in_base, in_head = ancestors(repository, base), ancestors(repository, head)
    return len(in_base - in_head), len(in_head - in_base)


def last_commits(repository: Repository, head: str, folder: str) -> dict[str, Commit]:
    """For each name in a folder, the commit that last changed it."""
    repository.commit(head)

    def listing(sha: str) -> dict[str, object]:
        entry = repository.entry(sha, folder)
        return dict(repository.tree(entry.sha)) if entry and entry.is_folder else {}

    def collect() -> dict[str, Commit]:
        wanted = listing(head)
        found: dict[str, Commit] = {}
        # Each name moves to the first parent that has the same entry, and stops where none does.
        following = {head: set(wanted)}
        for commit in log(repository, head):
            names = following.pop(commit.sha, set())
            for parent in commit.parents if names else ():
                before = listing(parent)
                if same := {name for name in names if before.get(name) == wanted[name]}:
                    following.setdefault(parent, set()).update(same)
                    names -= same
            found.update(dict.fromkeys(names, commit))
            if not following:
                break
        return found

    return _LAST_COMMITS.get((head, folder), collect)


def contributors(commits: Iterable[Commit]) -> list[Contributor]:
    """Authors by email address, those with the most commits first. Merge commits do not count."""
    by_email: dict[str, list[Commit]] = {}
    for commit in commits:
        if len(commit.parents) < 2:
            by_email.setdefault(commit.author.email.lower(), []).append(commit)
    people = [Contributor(theirs[0].author.name, email, theirs) for email, theirs in by_email.items()]
    return sorted(people, key=lambda person: (-len(person.commits), person.name))


def _in_order(repository: Repository, shas: frozenset[str]) -> Sequence[Commit]:
    commits = {sha: repository.commit(sha) for sha in shas}
    children = Counter(parent for commit in commits.values() for parent in commit.parents)
    ready = [(-commit.committer.time.timestamp(), sha) for sha, commit in commits.items() if not children[sha]]
    heapq.heapify(ready)
    ordered = []
    while ready:
        commit = commits[heapq.heappop(ready)[1]]
        ordered.append(commit)
        for parent in commit.parents:
            children[parent] -= 1
            if not children[parent] and parent in commits:
                heapq.heappush(ready, (-commits[parent].committer.time.timestamp(), parent))
    return tuple(ordered)


def _touching(repository: Repository, heads: Sequence[str], path: str) -> Sequence[Commit]:
    """Git's simplified history: a merge that took `path` from one parent is skipped, with its other parents."""
    relevant = set(heads)
    touching = []
    for commit in log(repository, *heads):
        if commit.sha not in relevant:
            continue
        entry = repository.entry(commit.sha, path)
        same = [parent for parent in commit.parents if repository.entry(parent, path) == entry]
        relevant.update(same[:1] or commit.parents)
        if not same and (commit.parents or entry):
            touching.append(commit)
    return tuple(touching)
