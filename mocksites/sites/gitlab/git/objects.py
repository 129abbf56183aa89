"""Git's four kinds of object as immutable values, safe to share between worlds."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from dulwich import objects as dulwich_objects

COMMIT, TREE, BLOB, TAG = 1, 2, 3, 4
KIND_NAMES = {COMMIT: "commit", TREE: "tree", BLOB: "blob", TAG: "tag"}
FOLDER, FILE, EXECUTABLE, SYMLINK, SUBMODULE = 0o040000, 0o100644, 0o100755, 0o120000, 0o160000
_NOT_IN_SIGNATURES = re.compile(r"[<>\n\0]")


class RawObject(NamedTuple):
    kind: int
    body: bytes

    @property
    def sha(self) -> str:
        header = f"{KIND_NAMES[self.kind]} {len(self.body)}\0".encode()
        return hashlib.sha1(header + self.body, usedforsecurity=False).hexdigest()


class Entry(NamedTuple):
    """What a tree holds under one name."""

    mode: int
    sha: str

    @property
    def is_folder(self) -> bool:
        return self.mode == FOLDER

    @property
    def is_regular(self) -> bool:
        return self.mode in (FILE, EXECUTABLE)


Tree = Mapping[str, Entry]
EMPTY_TREE = RawObject(TREE, b"").sha


class Signature(NamedTuple):
    """Who wrote or committed something, and when. `time` must have a time zone."""

    name: str
    email: str
    time: datetime

    def encode(self) -> str:
        name, email = _NOT_IN_SIGNATURES.sub("", self.name).strip(), _NOT_IN_SIGNATURES.sub("", self.email).strip()
        return f"{name or 'Unknown'} <{email}> {max(0, int(self.time.timestamp()))} +0000"


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    tree: str
    parents: tuple[str, ...]
    author: Signature
    committer: Signature
    message: str

    @property
    def short_sha(self) -> str:
        return self.sha[:8]

    @property
    def first_parent(self) -> str | None:
        return self.parents[0] if self.parents else None

    @property
    def title(self) -> str:
        return self.message.strip().partition("\n")[0].strip()

    @property
    def description(self) -> str:
        return self.message.strip().partition("\n")[2].strip()


@dataclass(frozen=True, slots=True)
class Tag:
    """An annotated tag."""

    target: str
    target_kind: int
    message: str


def parse_tree(body: bytes) -> Tree:
    entries = dulwich_objects.parse_tree(body, 20)
    # Old versions of git wrote group-writable modes, which mean an ordinary file.
    return {name.decode(): Entry(FILE if mode == 0o100664 else mode, sha.decode()) for name, mode, sha in entries}


def encode_tree(tree: Tree) -> bytes:
    entries = sorted([(f"{name}/" if mode == FOLDER else name, name, mode, sha) for name, (mode, sha) in tree.items()])
    return b"".join([b"%o %s\0%s" % (mode, name.encode(), bytes.fromhex(sha)) for _, name, mode, sha in entries])


def parse_commit(sha: str, body: bytes) -> Commit:
    commit = dulwich_objects.Commit.from_string(body)
    assert isinstance(commit, dulwich_objects.Commit)
    encoding = commit.encoding or b"utf-8"
    return Commit(
        sha=sha,
        tree=commit.tree.decode(),
        parents=tuple(parent.decode() for parent in commit.parents),
        author=_signature(_decode(commit.author, encoding), commit.author_time),
        committer=_signature(_decode(commit.committer, encoding), commit.commit_time),
        message=_decode(commit.message or b"", encoding),
    )


def encode_commit(tree: str, parents: tuple[str, ...], author: Signature, committer: Signature, message: str) -> bytes:
    headers = [f"tree {tree}", *(f"parent {parent}" for parent in parents)]
    return _encode_text([*headers, f"author {author.encode()}", f"committer {committer.encode()}"], message)


def parse_tag(body: bytes) -> Tag:
    tag = dulwich_objects.Tag.from_string(body)
    assert isinstance(tag, dulwich_objects.Tag)
    kind, target = tag.object
    return Tag(target.decode(), kind.type_num, (tag.message or b"").decode(errors="replace").strip())


def encode_tag(name: str, commit: str, tagger: Signature, message: str) -> bytes:
    return _encode_text([f"object {commit}", "type commit", f"tag {name}", f"tagger {tagger.encode()}"], message)


def is_binary(content: bytes) -> bool:
    """Git's own test: a zero byte near the start."""
    return b"\0" in content[:8000]


def is_large(content: bytes) -> bool:
    """Whether a text is too long to show or compare line by line."""
    return len(content) > 2**20 or content.count(b"\n") > 20_000


def _encode_text(headers: list[str], message: str) -> bytes:
    return ("\n".join(headers) + "\n\n" + message.replace("\0", "")).encode(errors="replace")


def _decode(text: bytes, encoding: bytes) -> str:
    """A commit's text in the encoding that it declares or, failing that, in UTF-8."""
    try:
        # Some of Python's codecs can yield lone surrogates, which no page or state could hold.
        return text.decode(encoding.decode()).encode().decode()
    except (LookupError, ValueError):
        return text.decode(errors="replace")


def _signature(identity: str, timestamp: int) -> Signature:
    name, _, email = identity.partition("<")
    return Signature(name.strip(), email.rstrip(">"), datetime.fromtimestamp(timestamp, UTC))
