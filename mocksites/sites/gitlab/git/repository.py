"""A repository's objects: reading them from packs and writing new ones. Refs live in the site's state."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar, cast

from mocksites.sites.gitlab.git import objects
from mocksites.sites.gitlab.git.cache import BoundedCache
from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.names import split_path
from mocksites.sites.gitlab.git.objects import (
    BLOB,
    COMMIT,
    EMPTY_TREE,
    FILE,
    FOLDER,
    SUBMODULE,
    TAG,
    TREE,
    Commit,
    Entry,
    RawObject,
    Signature,
    Tag,
    Tree,
)
from mocksites.sites.gitlab.git.packs import Pack, read_pack, write_pack

T = TypeVar("T")

# A file's new content, an entry that is already in the repository, or None to delete the file.
Content = str | bytes | Entry | None

# The room is for large packs. Each new variant brings a dozen small ones, and a thousand of those are enough.
_PACKS: BoundedCache[Pack] = BoundedCache(192 * 2**20, lambda pack: pack.weight, most=1024)


def load_pack(digest: str, read_blob: Callable[[str], bytes]) -> Pack:
    """The pack with this digest, unpacked once for all worlds."""
    return _PACKS.get(digest, lambda: read_pack(read_blob(digest)))


class Repository:
    """The objects in some packs, plus those written since. Nothing outside these can be reached through it.

    repository = Repository()
    first = repository.commit_files(None, {"README.md": "# Tern"}, message="Add a README", author=signature)
    pack = repository.new_pack()
    """

    def __init__(self, packs: Iterable[Pack] = ()) -> None:
        self._new = Pack({})
        self._packs = [*packs, self._new]
        self._earlier: dict[str, str] = {}
        # The trees of the commits written here, so that building on one does not parse it.
        self._roots: dict[str, str] = {}

    def __contains__(self, sha: str) -> bool:
        return self._find(sha) is not None

    def _find(self, sha: str) -> RawObject | None:
        for pack in self._packs:
            if sha in pack.objects:
                return pack.objects[sha]
        return None

    def scratch(self) -> "Repository":
        """A view of the same objects whose writes this repository does not see."""
        return Repository(self._packs)

    def raw(self, sha: str) -> RawObject:
        if raw := self._find(sha):
            return raw
        if sha == EMPTY_TREE:
            return RawObject(TREE, b"")
        raise GitError(f"The repository has no object {sha}")

    def kind(self, sha: str) -> int | None:
        return raw.kind if (raw := self._find(sha)) else None

    def holds(self, sha: str, kind: int) -> bool:
        """Whether an object of this kind is here. Git leaves the empty tree out of some packs, as always known."""
        return self.kind(sha) == kind or (sha, kind) == (EMPTY_TREE, TREE)

    def complete(self, prefix: str) -> list[str]:
        """Every SHA that starts with `prefix`."""
        return sorted({sha for pack in self._packs for sha in pack.objects if sha.startswith(prefix)})

    def blob(self, sha: str) -> bytes:
        return self._body(sha, BLOB)

    def tree(self, sha: str) -> Tree:
        return self._parsed(sha, TREE, objects.parse_tree)

    def commit(self, sha: str) -> Commit:
        return self._parsed(sha, COMMIT, lambda body: objects.parse_commit(sha, body))

    def tag(self, sha: str) -> Tag:
        return self._parsed(sha, TAG, objects.parse_tag)

    def peel(self, sha: str) -> str:
        """What an annotated tag finally points at; any other object's own SHA."""
        while self.kind(sha) == TAG:
            sha = self.tag(sha).target
        return sha

    def root(self, commit: str | None) -> str:
        """A commit's tree, or the empty tree for no commit."""
        return (self._roots.get(commit) or self.commit(commit).tree) if commit else EMPTY_TREE

    def entry(self, commit: str | None, path: str) -> Entry | None:
        """The file or folder at `path` in a commit. The empty path is the root."""
        entry = Entry(FOLDER, self.root(commit))
        for name in path.split("/") if path else ():
            if not entry.is_folder or name not in (tree := self.tree(entry.sha)):
                return None
            entry = tree[name]
        return entry

    def content(self, entry: Entry | None) -> bytes:
        """A file's bytes; a submodule reads as it does in git's diffs."""
        if entry is None:
            return b""
        return f"Subproject commit {entry.sha}\n".encode() if entry.mode == SUBMODULE else self.blob(entry.sha)

    def read(self, commit: str | None, path: str) -> bytes | None:
        """A file's content in a commit, or None if no file is there."""
        entry = self.entry(commit, path)
        return None if entry is None or entry.is_folder else self.content(entry)

    def walk(self, tree: str, prefix: str = "") -> Iterator[tuple[str, Entry]]:
        """Every folder and file under a tree by path, in git's order."""
        for name, entry in self.tree(tree).items():
            yield prefix + name, entry
            if entry.is_folder:
                yield from self.walk(entry.sha, f"{prefix}{name}/")

    def files(self, tree: str) -> dict[str, Entry]:
        return {path: entry for path, entry in self.walk(tree) if not entry.is_folder}

    def add(self, raw: RawObject, replacing: Entry | None = None) -> str:
        sha = raw.sha
        if sha not in self:
            self._new.objects[sha] = raw
            if replacing and self.kind(replacing.sha) == raw.kind:
                self._earlier[sha] = replacing.sha
        return sha

    def write_tree(self, base: str, files: Mapping[str, Content]) -> str:
        """The tree `base` with `files` changed. A rewritten file keeps its mode, and emptied folders vanish."""
        changes = [(split_path(path), content) for path, content in files.items()]
        return self._write_folder(Entry(FOLDER, base), changes) or self.add(RawObject(TREE, b""))

    def write_commit(
        self, tree: str, parents: Sequence[str], *, message: str, author: Signature, committer: Signature | None = None
    ) -> str:
        if tree not in self:
            self.add(self.raw(tree))
        body = objects.encode_commit(tree, tuple(parents), author, committer or author, message)
        self._roots[sha := self.add(RawObject(COMMIT, body))] = tree
        return sha

    def write_tag(self, name: str, commit: str, *, message: str, tagger: Signature) -> str:
        return self.add(RawObject(TAG, objects.encode_tag(name, commit, tagger, message)))

    def commit_files(
        self,
        parent: str | None,
        files: Mapping[str, Content],
        *,
        message: str,
        author: Signature,
        committer: Signature | None = None,
    ) -> str:
        """Commit changes to `files` on top of `parent`, and return the commit's SHA."""
        tree = self.write_tree(self.root(parent), files)
        return self.write_commit(tree, [parent] if parent else [], message=message, author=author, committer=committer)

    def new_pack(self) -> bytes | None:
        """The objects written since the repository was opened, or None if there are none."""
        return write_pack(self._new.objects, earlier=self._earlier) if self._new.objects else None

    def _body(self, sha: str, kind: int) -> bytes:
        raw = self.raw(sha)
        if raw.kind != kind:
            raise GitError(f"Object {sha} is not a {objects.KIND_NAMES[kind]}")
        return raw.body

    def _parsed(self, sha: str, kind: int, parse: Callable[[bytes], T]) -> T:
        for pack in self._packs:
            raw = pack.objects.get(sha)
            if raw is not None and raw.kind == kind:
                if sha not in pack.parsed:
                    pack.parsed[sha] = parse(raw.body)
                return cast(T, pack.parsed[sha])
        return parse(self._body(sha, kind))

    def _write_folder(self, base: Entry | None, changes: list[tuple[list[str], Content]]) -> str | None:
        tree = dict(self.tree(base.sha)) if base else {}
        written: dict[str, str | bytes | Entry] = {}
        nested: dict[str, list[tuple[list[str], Content]]] = {}
        for (name, *rest), content in changes:
            if rest:
                nested.setdefault(name, []).append((rest, content))
            elif content is not None:
                written[name] = content
            elif name in tree and not tree[name].is_folder:
                del tree[name]

        # Deletions come first, so that one commit can put a folder where a file was, or the reverse.
        for name, inner in nested.items():
            if name in tree and not tree[name].is_folder:
                raise GitError(f"A file named {name} is in the way of the folder")
            if sha := self._write_folder(tree.pop(name, None), inner):
                tree[name] = Entry(FOLDER, sha)
        for name, content in written.items():
            old = tree.get(name)
            if old and old.is_folder:
                raise GitError(f"A directory named {name} already exists")
            if isinstance(content, Entry):
                tree[name] = content
            else:
                sha = self.add(RawObject(BLOB, content.encode() if isinstance(content, str) else content), old)
                tree[name] = Entry(old.mode if old and old.mode != SUBMODULE else FILE, sha)
        return self.add(RawObject(TREE, objects.encode_tree(tree)), base) if tree else None
