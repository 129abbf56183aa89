"""The manifest of what is installed. Sites and tasks from other packages and folders are no part of a release."""

from __future__ import annotations

from importlib.metadata import version

from mocksites.cli.pinning import repository
from mocksites.episodes.folders import EpisodeRecord
from mocksites.kit import Site
from mocksites.kit.installed import installed_sites
from mocksites.release.components import GROUPING, Grouping, component_digests
from mocksites.release.digests import package_digest, package_hashes
from mocksites.release.manifests import Manifest, PinnedTask, Upstream, known_tags, manifest_of
from mocksites.release.tags import checked_tag, order
from mocksites.store.migrations import known_revisions
from mocksites.tasks.catalogue import SHIPPED, Catalogue
from mocksites.tasks.task import Task, seeded
from mocksites.world import archive
from mocksites.world.errors import Conflict
from mocksites.world.values import digest, encode

_UPSTREAM = "Task-Web/OSWorld-web"
_UPSTREAM_TAGS = ["v2026.06.24"]
_UPSTREAM_HOSTS = (
    "calendar",
    "cloudcrm",
    "eventix",
    "formcraft",
    "insurance-claim",
    "mailhub",
    "teamchat",
    "vaultbank",
)


def survey(tag: str, variants: int, grouping: Grouping = GROUPING) -> Manifest:
    """Runs every seed and builds every task for each of the first `variants` variants, which may be none."""
    sites = {name: site for name, site in installed_sites().items() if site.import_name.startswith("mocksites.")}
    families = [family for family in Catalogue([SHIPPED]).families.values() if variants]
    seeds: dict[str, list[str]] = {}
    tasks: dict[str, list[Task]] = {}
    # One variant at a time, so that tasks find its seeds still in the cache.
    for variant in range(variants):
        for site in sites.values():
            for seed in sorted(site.seeds):
                seeds.setdefault(f"{site.name}/{seed}", []).append(seed_digest(site, seed, variant))
        for family in families:
            tasks.setdefault(family.id, []).append(family.build(variant))
    served = {host: site.name for site in sites.values() for host in (site.name, *site.aliases)}
    hosts = {host: served[host] for host in _UPSTREAM_HOSTS if host in served}
    return Manifest(
        tag=tag,
        package_version=version("mocksites"),
        digest=package_digest("mocksites"),
        formats={
            "control API": "1",
            "database": known_revisions()[-1],
            "episode": str(EpisodeRecord(task="", variant=0, role="", name="", instruction="").format),
            "export": str(archive.VERSION),
        },
        upstream=Upstream(_UPSTREAM, _UPSTREAM_TAGS, hosts),
        sites=list(sites),
        files=component_digests(package_hashes("mocksites"), grouping),
        grouping=grouping,
        variants=variants,
        seeds=seeds,
        tasks={task_id: _pinned(built) for task_id, built in tasks.items()},
    )


def seed_digest(site: Site, seed: str, variant: int) -> str:
    made = seeded(site.name, variant, seed)
    return digest(encode([made.data, made.hidden, sorted(map(digest, made.blobs))]))


def _pinned(built: list[Task]) -> PinnedTask:
    seeds = [(site, task.seed_of(site)) for task in built for site in task.sites]
    return PinnedTask(
        sites=sorted({site for site, _ in seeds}),
        seeds=sorted({f"{site}/{seed}" for site, seed in seeds if seed}),
        variants=[digest(encode(task.world(variant))) for variant, task in enumerate(built)],
    )


def refuse_unless_next(tag: str) -> None:
    """Raise unless `tag` can name a new release of these files."""
    known = known_tags()
    if checked_tag(tag) in known or repository.has_tag(tag):
        raise Conflict(f"{tag} exists, and a tag is never rewritten. A fix gets a new date, or a further .N.")
    if not (repository.ROOT / "pyproject.toml").is_file():
        raise Conflict("A release is made in a checkout of mocksites, and this is an installed copy.")
    if not known:
        return
    if (order(tag) or ()) < (order(known[-1]) or ()):
        raise Conflict(f"{tag} would come before {known[-1]}, the newest release. Choose a later tag.")
    newest = manifest_of(known[-1])
    if (newest.digest, newest.package_version) == (package_digest("mocksites"), version("mocksites")):
        raise Conflict(f"Nothing has changed since {newest.tag}.")
