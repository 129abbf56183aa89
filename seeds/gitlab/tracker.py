"""A project's issues and merge requests: who opens them, and what is said and done in them."""

from __future__ import annotations

from collections import Counter
from typing import Any

from mocksites.seeds.gitlab.calendar import Story
from mocksites.seeds.gitlab.content import Talk, read_community
from mocksites.seeds.gitlab.forge import Forge, Row
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.access import DEVELOPER, MAINTAINER, REPORTER
from mocksites.sites.gitlab.planning import TABLES, kind_of


class Tracker:
    def __init__(self, forge: Forge, project: Row, roles: dict[str, int]) -> None:
        self.forge, self.project = forge, project
        self.milestone: Row | None = None
        self._numbers: Counter[str] = Counter()

        def with_role(level: int) -> list[Row]:
            return [forge.users[name] for name, held in roles.items() if held >= level]

        self.maintainers, self.developers = with_role(MAINTAINER), with_role(DEVELOPER)
        self.audience = forge.people if project["visibility"] == "public" else with_role(REPORTER)
        # A few people do most of the work, so contributor rankings have a clear order.
        ranked = forge.random.sample(self.developers, len(self.developers))
        self._regulars = [user for rank, user in enumerate(ranked, 1) for _ in range(12 // rank + 1)]

    def pick(self, people: list[Row], besides: Row | None = None) -> Row:
        others = [user for user in people if user is not besides] if besides else people
        return self.forge.random.choice(others or people)

    def developer(self, besides: Row | None = None) -> Row:
        return self.pick(self._regulars, besides)

    def next_iid(self, kind: str) -> int:
        self._numbers[kind] += 1
        return self._numbers[kind]

    def issue_story(self, talk: Talk) -> Story:
        forge = self.forge
        author, helper = self.pick(self.audience), self.developer()
        if author is helper:
            helper = self.developer(besides=author)
        issue = self.open_issue(talk, author)
        if talk.closed or ("needs triage" not in talk.labels and forge.chance(0.5)):
            yield forge.calendar.within(20)
            self.assign(issue, helper, by=self.pick(self.maintainers))
        yield from self.converse(issue, talk, author, helper)
        if talk.closed:
            yield forge.calendar.within(2)
            self.finish(issue, helper, "closed")
        elif forge.chance(0.25):
            yield forge.calendar.within(400)
            self._ask_around(issue, helper)

    def open_issue(self, talk: Talk, author: Row) -> Row:
        forge = self.forge
        issue = self.open("Issue", state.ISSUE_DEFAULTS, talk, author, confidential=talk.confidential)
        if self.milestone and issue["milestone_id"] and forge.chance(0.4):
            issue["due_date"] = self.milestone["due_date"]
        if not talk.confidential and forge.chance(0.3):
            for fan in forge.random.sample(self.audience, forge.random.randint(1, min(6, len(self.audience)))):
                place = {"project_id": self.project["id"], "awardable_type": "Issue", "awardable_id": issue["id"]}
                forge.add(state.AWARDS, **place, name="thumbsup", user_id=fan["id"])
        return issue

    def open(self, kind: str, defaults: Row, talk: Talk, author: Row, **fields: Any) -> Row:
        planned = self.milestone if self.forge.chance(0.55) else None
        issuable = self.forge.add(
            TABLES[kind],
            defaults,
            iid=self.next_iid(kind),
            project_id=self.project["id"],
            title=talk.title,
            description=talk.description,
            labels=sorted(talk.labels),
            author_id=author["id"],
            milestone_id=planned["id"] if planned else None,
            updated_at=self.forge.calendar.stamp(),
            **fields,
        )
        self.event(author, "opened", issuable)
        return issuable

    def converse(self, issuable: Row, talk: Talk, author: Row, helper: Row, position: Row | None = None) -> Story:
        """Post the replies: as lone comments, or with a `position` as one thread on that line."""
        thread = {"type": "DiffNote", "position": position, "discussion_id": self.forge.digits(40)} if position else {}
        for by_author, body in talk.replies:
            yield self.forge.calendar.within(30)
            self.comment(issuable, author if by_author else helper, body, **thread)

    def comment(self, issuable: Row, author: Row, body: str, **thread: Any) -> Row:
        fields = {"discussion_id": self.forge.digits(40), "updated_at": self.forge.calendar.stamp(), **thread}
        note = self.forge.add(state.NOTES, state.NOTE_DEFAULTS, **self._said(issuable, author, body), **fields)
        self.event(author, "commented on", issuable, note_id=note["id"])
        return note

    def system_note(self, issuable: Row, author: Row, body: str, event: Row | None = None) -> None:
        self.forge.add(state.SYSTEM_NOTES, **self._said(issuable, author, body), event=event)

    def assign(self, issuable: Row, user: Row, by: Row) -> None:
        issuable["assignee_ids"] = [user["id"]]
        self.system_note(issuable, by, f"assigned to @{user['username']}")
        self.todo(issuable, user, by, "assigned")

    def finish(self, issuable: Row, user: Row, outcome: str, how: str = "") -> None:
        """Close or merge it."""
        by = "merge_user_id" if outcome == "merged" else "closed_by_id"
        issuable |= {"state": outcome, f"{outcome}_at": self.forge.calendar.stamp(), by: user["id"]}
        self.system_note(issuable, user, f"{outcome} {how}".strip(), {"kind": "state", "state": outcome})
        self.event(user, "accepted" if outcome == "merged" else "closed", issuable)
        for todo in self.forge.rows(state.TODOS):
            if todo["target_id"] == issuable["id"] and todo["target_type"] == kind_of(issuable):
                todo["state"] = "done"

    def todo(self, issuable: Row, user: Row, by: Row, action_name: str, note: Row | None = None) -> None:
        """Only the signed-in user's list goes back more than a month."""
        if user is by or not (user is self.forge.me or self.forge.is_recent(30)):
            return
        self.forge.add(
            state.TODOS,
            user_id=user["id"],
            author_id=by["id"],
            project_id=self.project["id"],
            target_type=kind_of(issuable),
            target_id=issuable["id"],
            action_name=action_name,
            body=note["body"] if note else issuable["title"],
            note_id=note["id"] if note else None,
            state="pending",
            updated_at=self.forge.calendar.stamp(),
        )

    def event(self, user: Row, action_name: str, target: Row | None = None, **fields: Any) -> None:
        """Activity feeds go back a year."""
        self.project["last_activity_at"] = self.forge.calendar.stamp()
        if not self.forge.is_recent(365):
            return
        if target:
            fields |= {"target_type": kind_of(target), "target_id": target["id"]}
            fields |= {"target_iid": target["iid"], "target_title": target["title"]}
        place = {"author_id": user["id"], "project_id": self.project["id"], "action_name": action_name}
        self.forge.add(state.EVENTS, state.EVENT_DEFAULTS, **place, **fields)

    def remark(self, kind: str, **words: str) -> str:
        return self.forge.random.choice(read_community().remarks[kind]).format(**words)

    def _ask_around(self, issue: Row, asker: Row) -> None:
        me = self.forge.me
        asked = me if me in self.developers and me is not asker else self.developer(besides=asker)
        if asked is not asker:
            note = self.comment(issue, asker, self.remark("asking", user=asked["username"]))
            self.todo(issue, asked, asker, "directly_addressed", note)

    def _said(self, issuable: Row, author: Row, body: str) -> Row:
        issuable["updated_at"] = self.forge.calendar.stamp()
        place = {"project_id": self.project["id"], "noteable_type": kind_of(issuable), "noteable_id": issuable["id"]}
        return {**place, "author_id": author["id"], "body": body}
