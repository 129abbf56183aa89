"""A commit's files as a download. The same request always gives the same bytes."""

import bz2
import gzip
import tarfile
import zipfile
from datetime import UTC, datetime
from io import BytesIO

from mocksites.sites.gitlab.git import packs
from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.objects import EXECUTABLE, SUBMODULE, SYMLINK, Commit, Entry
from mocksites.sites.gitlab.git.repository import Repository

# Content types by file extension.
FORMATS = {
    "zip": "application/zip",
    "tar.gz": "application/gzip",
    "tar.bz2": "application/x-bzip2",
    "tar": "application/x-tar",
}
_ZIP_DATES = datetime(1980, 1, 1, tzinfo=UTC), datetime(2107, 1, 1, tzinfo=UTC)


def archive(repository: Repository, commit: Commit, format: str, *, folder: str, path: str = "") -> bytes:
    """The commit's files, or those under `path`, inside a top-level `folder`."""
    files = {
        f"{folder}/{name}": entry
        for name, entry in repository.files(commit.tree).items()
        if entry.mode != SUBMODULE and (not path or name == path or name.startswith(f"{path}/"))
    }
    # A small pack can name one large blob many times over.
    if sum(len(repository.content(entry)) for entry in files.values()) > packs.MAX_UNPACKED_BYTES:
        raise GitError(f"The files come to more than the limit of {packs.MAX_UNPACKED_BYTES // 2**20} MB")
    if format == "zip":
        return _zip(repository, files, commit.committer.time)
    content = _tar(repository, files, commit.committer.time)
    if format == "tar.gz":
        return gzip.compress(content, compresslevel=6, mtime=0)
    return bz2.compress(content) if format == "tar.bz2" else content


def _zip(repository: Repository, files: dict[str, Entry], time: datetime) -> bytes:
    time = min(max(time, _ZIP_DATES[0]), _ZIP_DATES[1])
    output = BytesIO()
    with zipfile.ZipFile(output, "w") as bundle:
        for name, entry in files.items():
            member = zipfile.ZipInfo(name, (time.year, time.month, time.day, time.hour, time.minute, time.second))
            member.external_attr = entry.mode << 16
            bundle.writestr(member, repository.content(entry), zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _tar(repository: Repository, files: dict[str, Entry], time: datetime) -> bytes:
    output = BytesIO()
    with tarfile.open(fileobj=output, mode="w") as bundle:
        for name, entry in files.items():
            content = repository.content(entry)
            member = tarfile.TarInfo(name)
            member.mtime, member.mode = int(time.timestamp()), 0o755 if entry.mode == EXECUTABLE else 0o644
            if entry.mode == SYMLINK:
                member.type, member.linkname = tarfile.SYMTYPE, content.decode(errors="replace")
            else:
                member.size = len(content)
            bundle.addfile(member, BytesIO(content))
    return output.getvalue()
