"""Choosing the objects that another repository lacks."""

from collections.abc import Collection, Iterable

from mocksites.sites.gitlab.git.objects import BLOB, COMMIT, SUBMODULE, TAG, TREE, RawObject
from mocksites.sites.gitlab.git.repository import Repository


def reachable_commits(repository: Repository, heads: Iterable[str], boundary: Collection[str] = ()) -> list[str]:
    """The commits behind `heads`, not looking past those in `boundary`."""
    found = dict.fromkeys(head for head in heads if repository.kind(head) == COMMIT)
    pending = list(found)
    while pending:
        sha = pending.pop()
        for parent in () if sha in boundary else repository.commit(sha).parents:
            if parent not in found:
                found[parent] = None
                pending.append(parent)
    return list(found)


def gather(repository: Repository, roots: Iterable[str], known: Collection[str] = ()) -> dict[str, RawObject]:
    """`roots` with their trees, files and tagged objects, but not the commits behind them, nor what is `known`."""
    found: dict[str, RawObject] = {}
    pending = list(roots)
    while pending:
        sha = pending.pop()
        if sha in found or sha in known:
            continue
        raw = found[sha] = repository.raw(sha)
        if raw.kind == COMMIT:
            pending.append(repository.commit(sha).tree)
        elif raw.kind == TREE:
            pending += (entry.sha for entry in repository.tree(sha).values() if entry.mode != SUBMODULE)
        elif raw.kind == TAG and repository.tag(sha).target_kind in (TAG, TREE, BLOB):
            pending.append(repository.tag(sha).target)
    return found


def copy_history(source: Repository, target: Repository, head: str) -> None:
    """Write into `target` whatever it lacks of one commit and its past, and nothing else from `source`."""
    commits = [sha for sha in reachable_commits(source, [head]) if sha not in target]
    for sha, raw in gather(source, commits).items():
        if sha not in target:
            target.add(raw)
