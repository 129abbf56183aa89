"""Holding what is installed to a manifest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from mocksites.cli.pinning.comparison import differing_variants
from mocksites.cli.pinning.findings import Finding, compared, gathered
from mocksites.cli.pinning.survey import survey
from mocksites.release.digests import short
from mocksites.release.manifests import Manifest
from mocksites.world.errors import WorldError


def check_installation(manifest: Manifest, *, quick: bool) -> Iterator[Finding]:
    remedy = f"Install {manifest.tag} afresh, or check it out. To keep the changes, make a new release."
    found = survey(manifest.tag, 0, manifest.grouping)
    yield compared("package version", manifest.package_version, found.package_version, remedy)
    yield compared("formats", _listed(manifest.formats), _listed(found.formats), remedy)
    yield compared("sites", ", ".join(manifest.sites), ", ".join(found.sites), remedy)
    for name in manifest.files | found.files:
        yield compared(name, short(manifest.files.get(name, "none")), short(found.files.get(name, "none")), remedy)
    if quick:
        yield Finding("seeds and tasks", "skipped", "--quick runs none")
        return
    if found.files == manifest.files:
        remedy = f"The files agree, so suspect a library: install the versions in {manifest.tag}'s constraints.txt."
    try:
        found = survey(manifest.tag, manifest.variants)
    except WorldError as error:
        yield Finding("seeds and tasks", "differs", str(error), remedy)
        return
    yield from _check_output("seed", manifest.seeds, found.seeds, remedy)
    wanted, built = ({name: task.variants for name, task in one.tasks.items()} for one in (manifest, found))
    yield from _check_output("task", wanted, built, remedy)


def _listed(formats: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {version}" for name, version in sorted(formats.items()))


def _check_output(
    kind: str, wanted: Mapping[str, Sequence[str]], found: Mapping[str, Sequence[str]], remedy: str
) -> list[Finding]:
    faults = []
    for name in sorted({*wanted, *found}):
        if name not in found or name not in wanted:
            detail = "missing" if name in wanted else "not in the release"
            faults.append(Finding(f"{kind} {name}", "differs", detail, remedy))
        elif variants := differing_variants(wanted[name], found[name]):
            faults.append(Finding(f"{kind} {name}", "differs", f"other output for {variants}", remedy))
    return gathered(f"{kind}s", faults, f"all {len(wanted)} make what they did")
