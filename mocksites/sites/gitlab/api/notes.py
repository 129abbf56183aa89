"""Comments, threads and emoji on issues, merge requests, snippets and commits."""

from __future__ import annotations

from typing import Literal

from flask import Response
from msgspec import Struct

from mocksites.kit import Reader, Record, current_world, decode_text
from mocksites.sites.gitlab.actions import notes as actions
from mocksites.sites.gitlab.actions.commits import comment_on_commit
from mocksites.sites.gitlab.actions.merge_requests import comment_on_line
from mocksites.sites.gitlab.actions.suggestions import apply_suggestions
from mocksites.sites.gitlab.api.authentication import viewer
from mocksites.sites.gitlab.api.commits import COMMIT
from mocksites.sites.gitlab.api.entities import Json, person
from mocksites.sites.gitlab.api.parameters import BadParameter, perform
from mocksites.sites.gitlab.api.responses import Sort, answer, one_of, ordered, paged, pick
from mocksites.sites.gitlab.api.routing import Noteable, route
from mocksites.sites.gitlab.commanding import obey
from mocksites.sites.gitlab.planning import TABLES, discussions, notes_on
from mocksites.sites.gitlab.state import AWARDS
from mocksites.sites.gitlab.suggestions import Suggestion, find_suggestion, suggestions_in

_ISSUABLE, _SNIPPET = "/projects/<project>/<issuable>", "/projects/<project>/snippets/<int:snippet>"


_OBEYED = {"summary": ["Commands applied."]}


def _under(tail: str, *, commits: bool = False) -> list[str]:
    return [f"{head}/{tail}" for head in (_ISSUABLE, _SNIPPET, *([COMMIT] if commits else []))]


def note_entity(note: Record) -> Json:
    kind, system = note["noteable_type"], note.get("system", False)
    issuable = current_world()[TABLES[kind]].get(note["noteable_id"]) if kind in TABLES else None
    shown = pick(note, "id type body created_at project_id noteable_type") | {
        "author": person(note["author_id"]),
        "updated_at": note.get("updated_at", note["created_at"]),
        "system": system,
        "noteable_id": None if kind == "Commit" else note["noteable_id"],
        "noteable_iid": issuable["iid"] if issuable else None,
        "internal": note.get("internal", False),
        "confidential": note.get("internal", False),
        "resolvable": bool(issuable and note.get("type")),
    }
    if kind == "Commit":
        shown["commit_id"] = note["noteable_id"]
    if note.get("position"):
        shown["position"] = {"position_type": "text", **note["position"]}
        shown["suggestions"] = [_suggestion_entity(each) for each in suggestions_in(current_world(), note)]
    if shown["resolvable"]:
        shown |= pick(note, "resolved resolved_at") | {"resolved_by": person(note["resolved_by_id"])}
    return shown


def _suggestion_entity(suggestion: Suggestion) -> Json:
    return {
        "id": suggestion.id,
        "from_line": suggestion.start + 1,
        "to_line": suggestion.start + len(suggestion.old),
        "applicable": suggestion.obstacle is None,
        "applied": suggestion.applied,
        "from_content": decode_text(b"".join(suggestion.old)),
        "to_content": b"".join(suggestion.new).decode(),
    }


@route("PUT", "/suggestions/batch_apply")
def apply_several(*, ids: list[int]) -> list[Json]:
    perform(apply_suggestions, ids=ids)
    return [_suggestion_entity(find_suggestion(current_world(), each)) for each in ids]


@route("PUT", "/suggestions/<int:key>/apply")
def apply_one(key: int) -> Json:
    return apply_several(ids=[key])[0]


def notes_of(noteable: Noteable) -> list[Record]:
    return notes_on(current_world(), viewer(), noteable.project, noteable.type, noteable.id, system=True)


def _threads(noteable: Noteable) -> list[Json]:
    """A system note has no discussion id of its own, so one is made from its id."""
    return [
        {"id": notes[0].get("discussion_id") or f"{notes[0]['id']:040x}", "notes": notes}
        for notes in discussions(notes_of(noteable))
    ]


def _thread_entity(thread: Record) -> Json:
    notes = [note_entity(note) for note in thread["notes"]]
    shown = {"id": thread["id"], "individual_note": notes[0]["type"] is None, "notes": notes}
    return shown | pick(notes[0], "resolvable resolved" if notes[0]["resolvable"] else "resolvable")


def _find_note(noteable: Noteable, note_id: int, thread: str | None) -> Record:
    notes = one_of(_threads(noteable), thread, "Discussion")["notes"] if thread else notes_of(noteable)
    return one_of(notes, note_id, "Note")


@route("GET", *_under("notes"))
def list_notes(
    noteable: Noteable,
    *,
    sort: Sort = "desc",
    order_by: Literal["created_at", "updated_at"] = "created_at",
    activity_filter: Literal["all_notes", "only_comments", "only_activity"] = "all_notes",
) -> Response:
    unwanted = {"only_comments": True, "only_activity": False}.get(activity_filter)
    notes = [
        {"updated_at": each["created_at"], **each} for each in notes_of(noteable) if ("system" in each) != unwanted
    ]
    return paged(ordered(notes, order_by, sort), note_entity)


@route("POST", *_under("notes"), *_under("discussions/<thread>/notes", commits=True))
def create_note(noteable: Noteable, thread: str | None = None, *, body: str) -> Json | Response:
    if (rest := _remark(noteable, body)) is None:
        return answer(_OBEYED, 202)
    lone = {"start_thread": False, "position": None}
    return note_entity(perform(actions.create_note, **noteable.arguments, body=rest, discussion_id=thread, **lone))


def _remark(noteable: Noteable, body: str) -> str | None:
    """The comment, once its quick actions are carried out. None if it held nothing else."""
    if noteable.type not in TABLES:
        return body
    rest, commanded = obey(current_world()[TABLES[noteable.type]].require(noteable.id), body)
    return None if commanded and not rest else rest


_NOTE = (*_under("notes/<int:note>"), *_under("discussions/<thread>/notes/<int:note>", commits=True))


@route("GET", *_NOTE)
def show_note(noteable: Noteable, note: int, thread: str | None = None) -> Json:
    return note_entity(_find_note(noteable, note, thread))


@route("PUT", *_NOTE)
def update_note(noteable: Noteable, note: int, thread: str | None = None, *, resolved: bool | None = None) -> Json:
    _find_note(noteable, note, thread)
    if thread and resolved is not None:
        resolve(noteable, thread, resolved=resolved)
        return show_note(noteable, note, thread)
    return note_entity(perform(actions.update_note, project_id=noteable.project["id"], note_id=note))


@route("DELETE", *_NOTE)
def delete_note(noteable: Noteable, note: int, thread: str | None = None) -> None:
    _find_note(noteable, note, thread)
    perform(actions.delete_note, project_id=noteable.project["id"], note_id=note)


@route("GET", *_under("discussions", commits=True))
def list_threads(noteable: Noteable) -> Response:
    return paged(_threads(noteable), _thread_entity)


@route("GET", *_under("discussions/<thread>", commits=True))
def show_thread(noteable: Noteable, thread: str) -> Json:
    return _thread_entity(one_of(_threads(noteable), thread, "Discussion"))


@route("GET", *_under("discussions/<thread>/notes", commits=True))
def list_replies(noteable: Noteable, thread: str) -> Response:
    return paged(show_thread(noteable, thread)["notes"])


class _Position(Struct):
    head_sha: str
    new_path: str | None = None
    old_path: str | None = None
    new_line: int | None = None
    old_line: int | None = None


@route("POST", *_under("discussions", commits=True))
def start_thread(noteable: Noteable, *, body: str, position: _Position | None = None) -> Json | Response:
    if (rest := _remark(noteable, body)) is None:
        return answer(_OBEYED, 202)
    if position is None:
        manner = {"discussion_id": None, "start_thread": True, "position": None}
        note = perform(actions.create_note, **noteable.arguments, body=rest, **manner)
    elif noteable.type not in ("MergeRequest", "Commit") or not (path := position.new_path or position.old_path):
        raise BadParameter("position is for a merge request or commit, and needs new_path or old_path")
    else:
        line = {
            "project_id": noteable.project["id"],
            "path": path,
            "body": rest,
            "new_line": position.new_line,
            "old_line": position.old_line,
        }
        if noteable.type == "Commit":
            note = perform(comment_on_commit, **line, sha=noteable.id)
        else:
            note = perform(comment_on_line, **line, merge_request_iid=noteable.key, sha=position.head_sha)
    return show_thread(noteable, note["discussion_id"])


@route("PUT", f"{_ISSUABLE}/discussions/<thread>")
def resolve(noteable: Noteable, thread: str, *, resolved: bool) -> Json:
    perform(actions.resolve_discussion, **noteable.arguments, discussion_id=thread, resolved=resolved)
    return show_thread(noteable, thread)


def _award_entity(award: Record) -> Json:
    shown = pick(award, "id name created_at awardable_id awardable_type")
    return shown | {"user": person(award["user_id"]), "updated_at": award["created_at"]}


def _awards(world: Reader, noteable: Noteable, note: int | None) -> list[Record]:
    if note is not None:
        return list(world[AWARDS].where(awardable_type="Note", awardable_id=_find_note(noteable, note, None)["id"]))
    return list(world[AWARDS].where(awardable_type=noteable.type, awardable_id=noteable.id))


_AWARDS = (*_under("award_emoji"), *_under("notes/<int:note>/award_emoji"))


@route("GET", *_AWARDS)
def list_awards(world: Reader, noteable: Noteable, note: int | None = None) -> Response:
    return paged(_awards(world, noteable, note), _award_entity)


@route("POST", *_AWARDS)
def award(noteable: Noteable, note: int | None = None) -> Json:
    kind, key = (noteable.type, noteable.key) if note is None else ("Note", _find_note(noteable, note, None)["id"])
    return _award_entity(
        perform(actions.award_emoji, project_id=noteable.project["id"], awardable_type=kind, awardable_id=key)
    )


@route("GET", *(f"{path}/<int:key>" for path in _AWARDS))
def show_award(world: Reader, noteable: Noteable, key: int, note: int | None = None) -> Json:
    return _award_entity(one_of(_awards(world, noteable, note), key, "Award Emoji"))


@route("DELETE", *(f"{path}/<int:key>" for path in _AWARDS))
def remove_award(world: Reader, noteable: Noteable, key: int, note: int | None = None) -> None:
    show_award(world, noteable, key, note)
    perform(actions.remove_award, project_id=noteable.project["id"], award_id=key)
