"""The server's settings. They are recorded for scripts that read them back, and change nothing else."""

from __future__ import annotations

from typing import Any

import msgspec

from mocksites.kit import Reader, Record, Writer, action, convert
from mocksites.sites.gitlab.access import require_admin
from mocksites.sites.gitlab.records import Visibility
from mocksites.sites.gitlab.state import SETTINGS


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    after_sign_out_path: str = ""
    allow_local_requests_from_web_hooks_and_services: bool = False
    auto_devops_enabled: bool = False
    default_branch_name: str = "main"
    default_group_visibility: Visibility = "private"
    default_project_visibility: Visibility = "private"
    default_projects_limit: int = 100_000
    default_snippet_visibility: Visibility = "private"
    deletion_adjourned_period: int = 0
    domain_allowlist: list[str] = []
    domain_denylist: list[str] = []
    gravatar_enabled: bool = False
    home_page_url: str = ""
    import_sources: list[str] = msgspec.field(default_factory=lambda: ["git"])
    max_attachment_size: int = 64
    minimum_password_length: int = 8
    password_authentication_enabled_for_git: bool = True
    password_authentication_enabled_for_web: bool = True
    require_two_factor_authentication: bool = False
    restricted_visibility_levels: list[Visibility] = []
    session_expire_delay: int = 10_080
    signup_enabled: bool = False


def current_settings(world: Reader) -> dict[str, Any]:
    return {**msgspec.to_builtins(Settings()), **world[SETTINGS].get()}


@action()
def update_settings(world: Writer, settings: dict[str, Any]) -> Record:
    """As an administrator, record some of the server's settings, named as in GitLab's API."""
    require_admin(world)
    convert(settings, Settings, "args.settings")
    world[SETTINGS].update(**settings)
    return current_settings(world)
