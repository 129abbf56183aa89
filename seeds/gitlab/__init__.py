"""Starting states for the GitLab-like site.

People, projects, code and conversations are written in the YAML files beside this one, and are the same in every
variant. The variant decides dates, authors, assignees, numbers, stars and version bumps.
"""

from __future__ import annotations

from datetime import timedelta

from mocksites.kit import SEED_TIME, Seeded
from mocksites.seeds.gitlab.community import add_community, add_user
from mocksites.seeds.gitlab.content import read_community, read_projects
from mocksites.seeds.gitlab.forge import Forge
from mocksites.seeds.gitlab.pipelines import add_pipelines
from mocksites.seeds.gitlab.project import Project


def empty(variant: int) -> Seeded:
    """Only the administrator `root`, who has no password. Nobody is signed in."""
    return _with_root(variant).seeded(signed_in=None)


def default(variant: int) -> Seeded:
    """A company, two communities and their neighbours, with Mira Okafor (`mokafor`) signed in."""
    forge = _with_root(variant)
    add_community(forge, read_community())
    projects = [Project(forge, outline) for outline in read_projects()]
    for project in projects:
        forge.calendar.start(project.life())
    forge.calendar.run()
    for project in projects:
        project.store_repository()
    add_pipelines(forge, [project.code for project in projects], variant)
    return forge.seeded(signed_in=forge.me)


def _with_root(variant: int) -> Forge:
    forge = Forge(variant)
    forge.calendar.now = SEED_TIME - timedelta(days=3650)
    add_user(forge, "root", "Administrator", "admin@branchyard.example", is_admin=True)
    return forge
