"""Branchyard, a code forge with GitLab's paths and API."""

from mocksites.kit import Hosting, OwnStorage, Site, StateApi
from mocksites.sites.gitlab import actions, api, documents, published, state, views
from mocksites.sites.gitlab.api.authentication import presented_token
from mocksites.sites.gitlab.courtesies import COURTESIES
from mocksites.sites.gitlab.records import FORMATS
from mocksites.sites.gitlab.repository_files import FILES, changed_files, pushed_texts, read_file
from mocksites.sites.gitlab.views.routing import configure

site = Site(
    "gitlab",
    __name__,
    title="Branchyard",
    description="A code forge with GitLab's paths and API, on real git.",
    tables=state,
    actions=actions,
    courtesies=COURTESIES,
    views=[*views.blueprints(), api.routes],
    seeds={
        "default": "mocksites.seeds.gitlab:default",
        "empty": "mocksites.seeds.gitlab:empty",
        "company": "mocksites.seeds.gitlab.company:seed",
    },
    check=documents.check,
    configure=configure,
    formats=FORMATS,
    state_api=StateApi(adopt=documents.adopt),
    storage=OwnStorage(expand=changed_files, derived=[FILES], read_file=read_file, read_texts=pushed_texts),
    hosting=Hosting(
        sandboxes={published.HOST: [published.files]},
        credential=presented_token,
        standing_token="GITLAB_PRIVATE_TOKEN",
        standing_seed="empty",
    ),
)
