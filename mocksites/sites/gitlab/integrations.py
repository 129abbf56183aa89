"""Posting what happens in a project to a channel of the world's chat, if the project's settings name one."""

from __future__ import annotations

import re

from mocksites.kit import Record, Writer, post_to_channel, site_link
from mocksites.sites.gitlab.planning import NOUNS, SIGILS, issuable_path
from mocksites.sites.gitlab.state import NOTES, PROJECTS

#: What a project can post about.
CHAT_EVENTS = {
    "push": "Pushes and tags",
    "issue": "Issues",
    "merge_request": "Merge requests",
    "note": "Comments",
    "pipeline": "Failed pipelines",
}


def _link(label: str, path: str) -> str:
    """A title is the user's text, and must not close the link or start another."""
    plain = re.sub(r"[][`<>\\]", " ", label)
    return f"[{plain}]({site_link('gitlab', path)})"


def _post(world: Writer, project: Record, kind: str, text: str) -> None:
    if project.get("chat_channel") and kind in project.get("chat_events", CHAT_EVENTS):
        home = _link(project["name"], f"/{project['path_with_namespace']}")
        post_to_channel(world, "Branchyard", project["chat_channel"], f"{home}: {text}")


def post_event(world: Writer, user: Record, event: Record, target: Record | None) -> None:
    """Post an event of the activity feed. Nothing confidential or internal leaves the forge."""
    project, kind = world[PROJECTS].require(event["project_id"]), event["target_type"]
    if not project.get("chat_channel"):
        return
    deed = f"{user['name']} {'merged' if event['action_name'] == 'accepted' else event['action_name']}"
    note = world[NOTES].get(event["note_id"])
    if push := event["push_data"]:
        commit = f"/{project['path_with_namespace']}/-/commit/{push['commit_to']}"
        latest = f": {_link(push['commit_title'], commit)}" if push["commit_title"] else ""
        _post(world, project, "push", f"{deed} {push['ref_type']} `{push['ref']}`{latest}")
    elif (
        kind in ("Issue", "MergeRequest") and target and not (target.get("confidential") or (note and note["internal"]))
    ):
        link = _link(f"{SIGILS[kind]}{target['iid']} {target['title']}", issuable_path(world, target))
        topic = "note" if note else "issue" if kind == "Issue" else "merge_request"
        _post(world, project, topic, f"{deed} {NOUNS[kind]} {link}")


def post_failure(world: Writer, pipeline: Record) -> None:
    project = world[PROJECTS].require(pipeline["project_id"])
    link = _link(f"#{pipeline['id']}", f"/{project['path_with_namespace']}/-/pipelines/{pipeline['id']}")
    _post(world, project, "pipeline", f"Pipeline {link} of `{pipeline['ref']}` has *failed*")
