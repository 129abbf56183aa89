"""Git's smart HTTP protocol, version 0: bytes in, bytes out.

dulwich's server handlers move refs themselves, report a stale update as done, and fail on pushes from shallow clones.
Refs here may move only in an action, so this module just reads requests and writes answers.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from dulwich.protocol import pkt_line

from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.names import NO_COMMIT
from mocksites.sites.gitlab.git.objects import COMMIT
from mocksites.sites.gitlab.git.packs import write_pack
from mocksites.sites.gitlab.git.repository import Repository
from mocksites.sites.gitlab.git.transfer import gather, reachable_commits

FETCH, PUSH = "git-upload-pack", "git-receive-pack"

_CAPABILITIES = {
    FETCH: "multi_ack_detailed side-band-64k no-progress include-tag shallow deepen-since deepen-relative "
    "allow-tip-sha1-in-want allow-reachable-sha1-in-want",
    # `no-thin` makes each pushed pack self-contained, so that it can be stored and cached as it came.
    PUSH: "report-status delete-refs side-band-64k quiet atomic ofs-delta no-thin push-options",
}
_FLUSH = b"0000"
_DATA, _MESSAGES = b"\1", b"\2"
_COMMAND = re.compile(r"([0-9a-f]{40}) ([0-9a-f]{40}) ([^ ]+)")
# The depth that `git fetch --unshallow` asks for.
_FULL_DEPTH = 2**31 - 1


class Command(NamedTuple):
    """A client's request to move a ref. Forty zeros stand for a ref that does not exist."""

    before: str
    after: str
    ref: str


class Push(NamedTuple):
    commands: Sequence[Command]
    capabilities: Sequence[str]
    options: Sequence[str]
    pack: bytes


@dataclass
class _Fetch:
    wants: list[str] = field(default_factory=list)
    capabilities: list[str] = field(default_factory=list)
    shallow: set[str] = field(default_factory=set)
    depth: int | None = None
    since: int | None = None


def advertise(service: str, repository: Repository, refs: Mapping[str, str], head: str) -> bytes:
    """The answer to `info/refs`. `head` is the full name of the default branch."""
    capabilities = f"{_CAPABILITIES[service]} object-format=sha1"
    listed = []
    if service == FETCH and head in refs:
        capabilities += f" symref=HEAD:{head}"
        listed.append(f"{refs[head]} HEAD")
    for name, sha in sorted(refs.items()):
        listed.append(f"{sha} {name}")
        if service == FETCH and (peeled := repository.peel(sha)) != sha:
            listed.append(f"{peeled} {name}^{{}}")
    first, *rest = listed or [f"{NO_COMMIT} capabilities^{{}}"]
    return _section([f"# service={service}"]) + _section([f"{first}\0{capabilities}", *rest])


def answer_fetch(repository: Repository, tags: Iterable[str], body: bytes) -> bytes:
    """One round of a clone or fetch. `tags` are the objects that the repository's tags name."""
    stream = BytesIO(body)
    fetch = _read_fetch(stream)
    if unknown := [sha for sha in fetch.wants if sha not in repository]:
        return _lines([f"ERR upload-pack: not our ref {unknown[0]}"])
    heads = [repository.peel(sha) for sha in fetch.wants]
    if fetch.depth == _FULL_DEPTH:
        # A force push, or a fetch of another branch, leaves shallow commits that no wanted ref leads to.
        heads += sorted(fetch.shallow)
    answer, boundary = b"", fetch.shallow
    if fetch.depth or fetch.since:
        inner, boundary = _deepen(repository, heads, fetch)
        updates = [f"shallow {sha}" for sha in sorted(boundary - fetch.shallow)]
        answer = _section(updates + [f"unshallow {sha}" for sha in sorted(inner & fetch.shallow)])
    if not fetch.wants or stream.tell() == len(body):
        return answer

    offers = list(_read_section(stream))
    common = [line[5:] for line in offers if line.startswith("have ") and repository.kind(line[5:]) == COMMIT]
    answer += _lines(f"ACK {sha} common" for sha in common)
    if "done" not in offers:
        return answer + _lines(["NAK"])
    answer += _lines([f"ACK {common[-1]}" if common else "NAK"])

    held = set(reachable_commits(repository, [*common, *fetch.shallow], fetch.shallow))
    commits = [sha for sha in reachable_commits(repository, heads, boundary) if sha not in held]
    edges = {parent for sha in commits for parent in repository.commit(sha).parents if parent in held}
    objects = gather(repository, [*commits, *fetch.wants], gather(repository, edges))
    if "include-tag" in fetch.capabilities:
        objects |= gather(repository, [sha for sha in tags if repository.peel(sha) in objects], objects)
    pack = write_pack(objects, compress=True)
    return answer + (_band(_DATA, pack) + _FLUSH if "side-band-64k" in fetch.capabilities else pack)


def read_push(body: bytes) -> Push:
    """Split a push into its parts. The probe that git sends before a large push has no commands."""
    stream = BytesIO(body)
    commands, capabilities = [], []
    for line in _read_section(stream):
        text, _, offered = line.partition("\0")
        capabilities += offered.split()
        if match := _COMMAND.fullmatch(text):
            commands.append(Command(*match.groups()))
        elif not text.startswith("shallow "):
            raise GitError(f"Expected a ref update, not {text[:80]!r}")
    options = list(_read_section(stream)) if "push-options" in capabilities else []
    return Push(commands, capabilities, options, stream.read())


def report_push(push: Push, rejections: Mapping[str, str], messages: Sequence[str] = ()) -> bytes:
    """Tell the client which refs moved and why others did not. Git prints `messages` after `remote:`."""
    results = [
        f"ng {ref} {' '.join(rejections[ref].split())}" if ref in rejections else f"ok {ref}"
        for *_, ref in push.commands
    ]
    report = _section(["unpack ok", *results]) if "report-status" in push.capabilities else b""
    if "side-band-64k" not in push.capabilities:
        return report
    return _band(_MESSAGES, "".join(f"{line}\n" for line in messages).encode()) + _band(_DATA, report) + _FLUSH


def _read_fetch(stream: BytesIO) -> _Fetch:
    fetch = _Fetch()
    for line in _read_section(stream):
        match line.split():
            case ["want", sha, *capabilities]:
                fetch.wants.append(sha)
                fetch.capabilities += capabilities
            case ["shallow", sha]:
                fetch.shallow.add(sha)
            case ["deepen", number] if re.fullmatch("[0-9]{1,18}", number):
                fetch.depth = int(number)
            case ["deepen-since", number] if re.fullmatch("[0-9]{1,18}", number):
                fetch.since = int(number)
            case _:
                raise GitError(f"Expected a want, shallow or deepen line, not {line[:80]!r}")
    return fetch


def _deepen(repository: Repository, heads: list[str], fetch: _Fetch) -> tuple[set[str], set[str]]:
    """The commits whose parents a shallow fetch takes, and those at which it stops."""
    limit = fetch.depth
    if limit and "deepen-relative" in fetch.capabilities:
        heads = [sha for sha in reachable_commits(repository, heads, fetch.shallow) if sha in fetch.shallow]
        limit += 1
    inner: set[str] = set()
    boundary: set[str] = set()
    pending = deque((sha, 1) for sha in heads if repository.kind(sha) == COMMIT)
    while pending:
        sha, depth = pending.popleft()
        if sha in inner or sha in boundary:
            continue
        parents = [repository.commit(parent) for parent in repository.commit(sha).parents]
        too_old = any(parent.committer.time.timestamp() < (fetch.since or 0) for parent in parents)
        if too_old or (parents and depth == limit):
            boundary.add(sha)
        else:
            inner.add(sha)
            pending.extend((parent.sha, depth + 1) for parent in parents)
    return inner, boundary


def _read_section(stream: BytesIO) -> Iterator[str]:
    """The lines up to the next flush, or to the end."""
    while (prefix := stream.read(4)) not in (b"", _FLUSH):
        length = int(prefix, 16) - 4 if re.fullmatch(b"[0-9a-fA-F]{4}", prefix) else -1
        if length < 0 or len(line := stream.read(length)) != length:
            raise GitError("The request is not in git's pkt-line format")
        yield line.decode(errors="replace").removesuffix("\n")


def _lines(lines: Iterable[str]) -> bytes:
    return b"".join(pkt_line(f"{line[:4000]}\n".encode()) for line in lines)


def _section(lines: Iterable[str]) -> bytes:
    return _lines(lines) + _FLUSH


def _band(channel: bytes, data: bytes) -> bytes:
    return b"".join(pkt_line(channel + data[start : start + 65000]) for start in range(0, len(data), 65000))
