"""Labels, milestones and boards, of projects and of groups."""

from __future__ import annotations

from typing import Literal

from flask import Response

from mocksites.kit import Reader, Record, current_world
from mocksites.sites.gitlab.access import check
from mocksites.sites.gitlab.actions import boards, labels, milestones
from mocksites.sites.gitlab.api.authentication import viewer
from mocksites.sites.gitlab.api.entities import Json, basic_namespace, basic_project
from mocksites.sites.gitlab.api.parameters import BadParameter, perform
from mocksites.sites.gitlab.api.responses import check_changes, having, one_of, paged, pick, searched, web_url
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.namespaces import is_project, projects_in
from mocksites.sites.gitlab.planning import find_milestone, labels_of, milestone_path, milestones_of, owned_by, readable
from mocksites.sites.gitlab.records import Id, found, today
from mocksites.sites.gitlab.state import BOARDS, LABELS, MILESTONES, SUBSCRIPTIONS


def label_entity(label: Record) -> Json:
    digits = label["color"][1:] if len(label["color"]) == 7 else "".join(digit * 2 for digit in label["color"][1:])
    is_light = sum(bytes.fromhex(digits)) > 500
    shown = pick(label, "id name color priority") | {"description": label["description"] or None}
    target = {"target_type": "Label", "target_id": label["id"]}
    shown["subscribed"] = bool(
        (user := viewer()) and current_world()[SUBSCRIPTIONS].first(**target, user_id=user["id"])
    )
    return shown | {"text_color": "#1F1E24" if is_light else "#FFFFFF", "is_project_label": bool(label["project_id"])}


@route("GET", "/<source>/labels")
def list_labels(
    world: Reader,
    source: Record,
    *,
    search: str | None = None,
    with_counts: bool = False,
    include_ancestor_groups: bool = True,
) -> Response:
    usable = labels_of(world, source).values()
    chosen = [
        each for each in usable if include_ancestor_groups or pick(each, "project_id group_id") == owned_by(source)
    ]
    counted = {}
    if with_counts:
        issues, requests = (
            readable(world, viewer(), kind, projects_in(world, source)) for kind in ("Issue", "MergeRequest")
        )
        counted = {
            "open_issues_count": having(issues, state="opened"),
            "closed_issues_count": having(issues, state="closed"),
            "open_merge_requests_count": having(requests, state="opened"),
        }

    def show(label: Record) -> Json:
        counts = {name: sum(label["name"] in each["labels"] for each in rows) for name, rows in counted.items()}
        return label_entity(label) | counts

    return paged(searched(chosen, search, "name description"), show)


@route("GET", "/<source>/labels/<key>")
def show_label(world: Reader, source: Record, key: str) -> Json:
    usable = labels_of(world, source)
    label = next((each for each in usable.values() if str(each["id"]) == key), None) or usable.get(key)
    return label_entity(found(label, "Label"))


@route("POST", "/<source>/labels")
def create_label(source: Record, *, color: str) -> Json:
    return label_entity(perform(labels.create_label, **owned_by(source), color=color))


def _named(*names: Id | None) -> Id:
    if (name := next((each for each in names if each is not None), None)) is None:
        raise BadParameter("label_id, name are missing, exactly one parameter must be provided")
    return name


@route("PUT", "/<source>/labels", "/<source>/labels/<key>")
def update_label(
    source: Record, key: str | None = None, *, label_id: int | None = None, name: str | None = None
) -> Json:
    return label_entity(perform(labels.update_label, **owned_by(source), label_id=_named(key, label_id, name)))


@route("DELETE", "/<source>/labels", "/<source>/labels/<key>")
def delete_label(
    source: Record, key: str | None = None, *, label_id: int | None = None, name: str | None = None
) -> None:
    perform(labels.delete_label, **owned_by(source), label_id=_named(key, label_id, name))


@route("POST", "/<source>/labels/<key>/<any(subscribe,unsubscribe):verb>")
def subscribe_to_label(world: Reader, source: Record, key: str, verb: str) -> Json:
    check_changes(show_label(world, source, key)["subscribed"], verb == "subscribe")
    return label_entity(
        perform(labels.subscribe_to_label, **owned_by(source), label_id=key, subscribed=verb == "subscribe")
    )


@route("PUT", "/projects/<project>/labels/<key>/promote")
def promote_label(project: Record, key: str) -> Json:
    return label_entity(perform(labels.promote_label, project_id=project["id"], label_id=key))


def milestone_entity(milestone: Record) -> Json:
    world = current_world()
    owner = "project_id" if milestone["project_id"] else "group_id"
    shown = pick(milestone, f"id iid {owner} title description state created_at updated_at due_date start_date")
    expired = bool(milestone["due_date"] and milestone["due_date"] < today(world))
    return shown | {"expired": expired, "web_url": web_url(milestone_path(world, milestone))}


@route("GET", "/<source>/milestones")
def list_milestones(
    world: Reader,
    source: Record,
    *,
    iids: list[int] | None = None,
    state: Literal["active", "closed", "all"] = "all",
    title: str | None = None,
    search: str | None = None,
    include_ancestors: bool = False,
    include_parent_milestones: bool = False,
) -> Response:
    inherited = include_ancestors or include_parent_milestones
    rows = milestones_of(world, source) if inherited else world[MILESTONES].where(**owned_by(source))
    rows = having(rows, state=None if state == "all" else state, title=title)
    rows = [each for each in searched(rows, search, "title description") if not iids or each["iid"] in iids]
    return paged(sorted(rows, key=lambda each: -each["id"]), milestone_entity)


@route("GET", "/<source>/milestones/<int:key>")
def show_milestone(world: Reader, source: Record, key: int) -> Json:
    return milestone_entity(find_milestone(world, source, key))


@route("POST", "/<source>/milestones")
def create_milestone(source: Record) -> Json:
    return milestone_entity(perform(milestones.create_milestone, **owned_by(source)))


@route("PUT", "/<source>/milestones/<int:key>")
def update_milestone(source: Record, key: int) -> Json:
    return milestone_entity(perform(milestones.update_milestone, **owned_by(source), milestone_id=key))


@route("DELETE", "/<source>/milestones/<int:key>")
def delete_milestone(source: Record, key: int) -> None:
    perform(milestones.delete_milestone, **owned_by(source), milestone_id=key)


@route("POST", "/projects/<project>/milestones/<int:key>/promote", status=200)
def promote_milestone(project: Record, key: int) -> Json:
    return milestone_entity(perform(milestones.promote_milestone, project_id=project["id"], milestone_id=key))


def _lists(board: Record) -> list[Json]:
    rows = current_world()[LABELS]
    return [
        {"id": each["id"], "label": label_entity(rows.require(each["label_id"])), "position": position}
        for position, each in enumerate(board["lists"])
    ]


def _list(board: Record, list_id: int) -> Record:
    return one_of(_lists(board), list_id, "List")


def _board_entity(source: Record, board: Record) -> Json:
    owner = {"project": basic_project(source)} if is_project(source) else {"group": basic_namespace(source)}
    return pick(board, "id name") | owner | {"lists": _lists(board)}


def _find_board(world: Reader, source: Record, board_id: int) -> Record:
    return one_of(_boards(world, source), board_id, "Board")


def _boards(world: Reader, source: Record) -> list[Record]:
    if is_project(source):
        check(world, "read_issue", source)
    return list(world[BOARDS].where(**owned_by(source)))


@route("GET", "/<source>/boards")
def list_boards(world: Reader, source: Record) -> Response:
    return paged(_boards(world, source), lambda board: _board_entity(source, board))


@route("GET", "/<source>/boards/<int:board>")
def show_board(world: Reader, source: Record, board: int) -> Json:
    return _board_entity(source, _find_board(world, source, board))


@route("POST", "/<source>/boards")
def create_board(source: Record, *, name: str) -> Json:
    return _board_entity(source, perform(boards.create_board, **owned_by(source), name=name))


@route("PUT", "/<source>/boards/<int:board>")
def update_board(source: Record, board: int) -> Json:
    return _board_entity(source, perform(boards.update_board, **owned_by(source), board_id=board))


@route("DELETE", "/<source>/boards/<int:board>")
def delete_board(source: Record, board: int) -> None:
    perform(boards.delete_board, **owned_by(source), board_id=board)


@route("GET", "/<source>/boards/<int:board>/lists")
def list_lists(world: Reader, source: Record, board: int) -> Response:
    return paged(_lists(_find_board(world, source, board)))


@route("GET", "/<source>/boards/<int:board>/lists/<int:key>")
def show_list(world: Reader, source: Record, board: int, key: int) -> Record:
    return _list(_find_board(world, source, board), key)


@route("POST", "/<source>/boards/<int:board>/lists")
def create_list(source: Record, board: int) -> Json:
    return _lists(perform(boards.create_board_list, **owned_by(source), board_id=board))[-1]


@route("PUT", "/<source>/boards/<int:board>/lists/<int:key>")
def move_list(source: Record, board: int, key: int) -> Record:
    return _list(perform(boards.move_board_list, **owned_by(source), board_id=board, list_id=key), key)


@route("DELETE", "/<source>/boards/<int:board>/lists/<int:key>")
def delete_list(source: Record, board: int, key: int) -> None:
    perform(boards.delete_board_list, **owned_by(source), board_id=board, list_id=key)
