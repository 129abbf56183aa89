"""`check.json`, in which `check --out` keeps the latest certificate of each task and variant."""

from __future__ import annotations

import fcntl
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from mocksites.episodes.certify.certification import Certificate
from mocksites.episodes.certify.sources import program_digest, source_digest, task_digest
from mocksites.episodes.folders import EpisodeFolder, write_json
from mocksites.release.digests import package_digest
from mocksites.tasks.catalogue import Family
from mocksites.world.errors import Invalid, WorldError
from mocksites.world.values import Record

#: A task's id and a variant.
Key = tuple[str, int]


class _Checked(msgspec.Struct):
    """Digests of the mocksites that checked, of the one that served, and of the task."""

    mocksites: str
    server: str
    task: str | None


class _Result(msgspec.Struct):
    task: str
    variant: int
    problems: list[str]
    checked: _Checked | None = None


class _File(msgspec.Struct):
    results: list[Record]


def read_results(out: Path) -> dict[Key, Record]:
    """As they are written, since another version's certificates may have other fields."""
    if not (file := out / "check.json").exists():
        return {}
    try:
        results = msgspec.json.decode(file.read_bytes(), type=_File).results
        msgspec.convert(results, list[_Result])
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        advice = "Remove it, and every task is checked again."
        raise Invalid(f"Not the results of `mocksites check`: {error}. {advice}", str(file)) from None
    return {(result["task"], result["variant"]): result for result in results}


class Basis:
    """What certificates rest on now. `server` is the digest of the mocksites that serves, if that is not this one."""

    def __init__(self, families: Iterable[Family], server: str | None = None) -> None:
        # Files are read before any is run, so that an edit in the middle of a run does not pass for certified.
        self._own = program_digest()
        self._server = server if server and server != package_digest("mocksites") else self._own
        self._families = {family.id: family for family in families}
        self._sources = {name: source_digest(family) for name, family in self._families.items()}

    def stamped(self, certificate: Certificate) -> Record:
        checked = _Checked(self._own, self._server, self._task(certificate.task, certificate.variant))
        result: Record = msgspec.to_builtins(certificate) | {"checked": msgspec.to_builtins(checked)}
        return result

    def shortfall(self, written: Record | None) -> str | None:
        """Why a result does not certify its task as it is now. None if it does."""
        if written is None:
            return "not checked"
        result = msgspec.convert(written, _Result)
        if not result.checked or (result.checked.mocksites, result.checked.server) != (self._own, self._server):
            return "checked with other files"
        if result.problems:
            return "failed"
        is_same = result.checked.task and result.checked.task == self._task(result.task, result.variant)
        return None if is_same else "changed since"

    def _task(self, task: str, variant: int) -> str | None:
        try:
            return task_digest(self._families[task], variant, self._sources[task])
        except (WorldError, SystemExit):  # Certifying reports either, and goes on to the other tasks.
            return None


class Results:
    """The results in one folder, to which any number of commands may add at once."""

    def __init__(self, out: Path, basis: Basis) -> None:
        self._out = out
        self._basis = basis

    def resume(self, keys: Iterable[Key], *, screenshots: bool = False) -> dict[Key, Certificate]:
        """The certificates among `keys` that still hold. The others are dropped, as their runs will be written over.

        With `screenshots`, one whose runs were kept without them does not count.
        """
        earlier, kept, void = read_results(self._out), {}, []
        for task, variant in keys:
            solution = EpisodeFolder.of(self._out, task, variant, "solution")
            has_runs = solution.trace.is_file() if screenshots else solution.path.parent.is_dir()
            if has_runs and not self._basis.shortfall(earlier.get((task, variant))):
                kept[task, variant] = msgspec.convert(earlier[task, variant], Certificate)
            else:
                void.append((task, variant))
        with self._changing() as results:
            for key in void:
                results.pop(key, None)
        return kept

    def keep(self, certificate: Certificate) -> Certificate:
        result = self._basis.stamped(certificate)
        with self._changing() as results:
            results[certificate.task, certificate.variant] = result
        return certificate

    @contextmanager
    def _changing(self) -> Iterator[dict[Key, Record]]:
        with (self._out / ".check.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield (results := read_results(self._out))
            write_json(self._out / "check.json", _File([results[key] for key in sorted(results)]))
