"""Finding what an `import_url` names in the operator's folder of repositories and bundles. Nothing is ever fetched."""

from __future__ import annotations

import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from dulwich.errors import ChecksumMismatch, FileFormatException, NotGitRepository
from dulwich.object_store import MissingObjectFinder
from dulwich.repo import Repo

from mocksites.sites.gitlab.git import GitError
from mocksites.sites.gitlab.git.objects import RawObject
from mocksites.sites.gitlab.git.packs import write_pack
from mocksites.sites.gitlab.repositories import HEADS, TAG_REFS

FOLDER_VARIABLE = "MOCKSITES_GITLAB_IMPORTS"


class Imported(NamedTuple):
    """`refs` are by full name, and `head` is the default branch if the source has one."""

    pack: bytes
    refs: dict[str, str]
    head: str | None


def read_import(url: str) -> Imported:
    """Raises GitError with the reason if there is nothing to import."""
    source = _locate(url)
    try:
        imported = _read_repository(source) if source.is_dir() else _read_bundle(source.read_bytes())
    except (OSError, KeyError, ValueError, zlib.error, ChecksumMismatch, FileFormatException, NotGitRepository):
        raise GitError(f"{source.name} in the import folder is not a complete git repository or bundle.") from None
    return imported._replace(
        refs={name: sha for name, sha in imported.refs.items() if name.startswith((HEADS, TAG_REFS))}
    )


def _locate(url: str) -> Path:
    """`https://host/team/app.git` is `host/team/app`, `team/app` or `app`, bare or with `.git` or `.bundle`."""
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        raise GitError(
            f"This server fetches nothing. Its operator can offer repositories by setting {FOLDER_VARIABLE}."
        )
    try:
        address = urlsplit(url)
    except ValueError:
        raise GitError("The import URL is not a URL.") from None
    parts = [address.hostname or "", *unquote(address.path).strip("/").removesuffix(".git").split("/")]
    if address.scheme not in ("http", "https", "git") or not all(re.fullmatch(r"\w[\w.+-]{0,200}", p) for p in parts):
        raise GitError("The import URL must be an http, https or git address with a plain path.")
    for names in (parts, parts[1:], parts[-1:]):
        for suffix in (".git", ".bundle", ""):
            if os.path.exists(candidate := Path(folder, "/".join(names) + suffix)):
                return candidate
    raise GitError(f"The import folder has no repository or bundle for {'/'.join(parts)}.")


def _read_repository(path: Path) -> Imported:
    with Repo(str(path)) as repository:
        refs = {name.decode(): sha for name, sha in repository.get_refs().items()}
        wanted = [sha for name, sha in refs.items() if name.startswith((HEADS, TAG_REFS))]
        store = repository.object_store
        objects = {sha.decode(): RawObject(*store.get_raw(sha)) for sha, _ in MissingObjectFinder(store, [], wanted)}
        links = {name.decode(): target.decode() for name, target in repository.refs.get_symrefs().items()}
    head = links["HEAD"].removeprefix(HEADS) if links.get("HEAD") in refs else None
    return Imported(write_pack(dict(sorted(objects.items()))), {name: sha.decode() for name, sha in refs.items()}, head)


def _read_bundle(content: bytes) -> Imported:
    header, _, pack = content.partition(b"\n\n")
    signature, *lines = header.decode().split("\n")
    # A line that starts with a minus names a commit that the bundle needs and lacks.
    if not re.fullmatch("# v[23] git bundle", signature) or any(line.startswith("-") for line in lines):
        raise ValueError(signature)
    refs = {name: sha for sha, name in (line.split(" ", 1) for line in lines if not line.startswith("@"))}
    at_head = [
        name.removeprefix(HEADS) for name, sha in refs.items() if name.startswith(HEADS) and sha == refs.get("HEAD")
    ]
    return Imported(pack, refs, min(at_head, key=lambda name: name not in ("main", "master"), default=None))
