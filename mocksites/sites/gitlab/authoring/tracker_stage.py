"""The second half of `story.gitlab`: checks of people, projects and issues, triggers, and the acts of near misses."""

import re
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from mocksites.kit import Record
from mocksites.sites.gitlab.authoring.handles import Issuable, Issue, Project, User, WikiPage
from mocksites.sites.gitlab.authoring.tracker_setup import TrackerSetUp, level_of
from mocksites.tasks import finding, just

_STATE = r"^/api/gitlab(/state)?$"
#: The lists that can hold any project. The API names a group or a person by number too.
_PROJECT_LISTS = r"|dashboard(/projects)?|explore(/projects.*)?|projects|(users|groups)/\d+/projects|users/.+/starred.*"


class TrackerStage(TrackerSetUp):
    """An issue's `where` and `to` take its fields, and `assignees` and `milestone` as handles."""

    def filed(self, project: Project, count: Any = 1, **where: Any) -> Record:
        """Check that the agent opened an issue that now fits `where`."""
        return self.created("issues", {"project_id": project.id, **self._pattern(where)}, count=count)

    def changed(self, issue: Issue, **to: Any) -> Record:
        """Check that the agent gave an issue these fields, such as `state="closed"`."""
        return self.updated("issues", {"id": issue.id}, self._pattern(to))

    def commented(self, on: Issuable, count: Any = 1, **where: Any) -> Record:
        """Check that the agent commented there. `where` takes a note's fields, such as `body`."""
        return self.created("notes", {"noteable_type": on.kind, "noteable_id": on.id, **where}, count=count)

    def added(self, place: Project | str, person: User, role: str | None = None, **where: Any) -> Record:
        """Check that the agent made somebody a member of a project or group. `where` may have `expires_at`."""
        level = {"access_level": level_of(role)} if role else {}
        return self.created("members", {**self._member(place, person), **level, **self._fields(where)})

    def removed(self, place: Project | str, person: User) -> Record:
        return self.deleted("members", self._member(place, person))

    def made(self, table: str, project: Project, **where: Any) -> Record:
        """Check that the agent added a record to a project's `labels`, `milestones`, `wiki_pages` or `stars`."""
        return self.created(table, {"project_id": project.id, **self._fields(where)})

    def rewrote(self, page: WikiPage, content: Any) -> Record:
        """Check that the agent changed a wiki page, whose text now fits the pattern `content`."""
        return self.updated("wiki_pages", {"project_id": page.project.id, "slug": page.slug}, {"content": content})

    def text_of(self, thing: Issue | WikiPage, **file: Any) -> Record:
        """Check the Markdown that the agent left in a description or a page, which may be new, as a `file` leaf."""
        if isinstance(thing, Issue):
            return {"file": self.records("issues", {"id": thing.id}, field="description", **file)}
        page = {"project_id": thing.project.id, "title": just(thing.title)}
        return {"file": self.records("wiki_pages", page, field="content", **file)}

    def address(self, project: Project, rest: str = "$") -> str:
        """A regular expression for a project's pages and API routes that go on as the expression `rest` does."""
        path = _in_an_address(project.path)
        number = project.id if isinstance(project.id, int) else r"\d+"
        return rf"(?i:^/(api/v4/projects/)?({path}|{number})(/-/|/|$|(?=\.git/))({rest}))"

    def saw(self, project: Project, *others: str) -> Record:
        """Check that the agent saw a project's role, visibility and stars: on its front page, or in a list of projects.

        `others` are further pages of the project that will do, as `address` takes them. The site's front page is such
        a list, so begin elsewhere.
        """
        homes = "|".join(_in_an_address(str(home)) for home in PurePosixPath(project.path).parents[:-1])
        lists, me = [_PROJECT_LISTS, f"(users/|groups/)?({homes})(/projects)?"], self.account(self.story.user)
        if project.path.startswith(f"{me.username}/"):
            lists.append("dashboard/projects/personal")
        if self.rows("stars", project_id=project.id, user_id=me.id) or self.told("star_project"):
            lists.append("dashboard/projects/starred")
        told = [one for one in self.told("update_project") if one["project_id"] in (project.path, project.id)]
        descriptions = (one.get("description", "") for one in (project.record, *told))
        words = finding(project.path, project.name, *descriptions, self.story.company.name)
        topics = [topic for one in (project.record, *told) for topic in one.get("topics") or ()]
        listing = {"name": words, "filter": words, "topic": {"one_of": ["", *topics]}}
        ways = [
            self.visited(f"{self.address(project, '|'.join(('$', *others)))}|{_STATE}"),
            self.visited(f"(?i)^/(api/v4/)?({'|'.join(lists)})$", self._showing(listing)),
            self.visited("^/(api/v4/)?search$", {"search": words, "not": {"scope": {"not": "projects"}}}),
        ]
        return {"any": ways}

    def saw_profile(self, *people: User) -> Record:
        """Check that the agent saw the profile of one of these people, or read users by the API."""
        names = "|".join(re.escape(person.username) for person in people)
        is_own = any(person.username == self.story.user.username for person in people)
        own = "|^/(-/profile|api/v4/user)$" if is_own else ""
        return self.visited(rf"(?i:^/(users/)?({names})(/[a-z]*)?$)|^/api/v4/users(/|$)|{_STATE}{own}")

    def opened(self, thing: Issuable | WikiPage) -> Record:
        """Check that the agent read it, on its page or by the API, or found its comments or text by a search."""
        listed, scope = ("wikis", "wiki_blobs") if isinstance(thing, WikiPage) else (thing.table, "notes")
        # The API's lists have each one's whole text.
        in_a_list = rf"^/api/v4/(groups/.+/)?{listed}$|(?=^/api/){self.address(thing.project, f'{listed}$')}"
        ways = [{"history": {"happened": self._on_opening(thing)}}, self.visited(f"{in_a_list}|{_STATE}")]
        if searches := [finding(text) for text in self._texts_of(thing)]:
            ways.append(self.visited("/search$", {"scope": scope, "search": {"one_of": searches}}))
        return {"any": ways}

    def _texts_of(self, thing: Issuable | WikiPage) -> list[str]:
        """A page's title and text, or each of the comments so far."""
        if isinstance(thing, WikiPage):
            pages = (*self.rows("wiki_pages"), *self.told("create_wiki_page"))
            return [f"{one['title']} {one['content']}" for one in pages if one["title"] == thing.title]
        place = self._note(thing, "")
        told = [one for one in self.told("create_note") if {**one, "body": ""} == {**one, **place}]
        return [one["body"] for one in (*self.rows("notes", noteable_type=thing.kind, noteable_id=thing.id), *told)]

    def _on_opening(self, thing: Issuable | WikiPage) -> Record:
        """For a trigger or a history: the agent opens it."""
        rest = f"wikis/{re.escape(thing.slug)}" if isinstance(thing, WikiPage) else f"{thing.table}/{thing.iid}"
        return self.on_visit(self.address(thing.project, f"{rest}(/|$)"))

    def on_filing(self, project: Project, **where: Any) -> Record:
        """For a trigger or a history: the agent opens an issue that fits `where`, or edits one so that it does."""
        actions = [f"{self.site}.create_issue", f"{self.site}.update_issue"]
        mine = {"project_id": project.id, "author_id": self.account(self.story.user).id}
        new = {"id": {"gte": 1 + max(one["id"] for one in self.rows("issues"))}}
        return {"action": actions, "where": {**mine, **new, **self._pattern(where)}}

    def on_commenting(self, on: Issuable, **where: Any) -> Record:
        return {
            "action": f"{self.site}.create_note",
            "where": {"noteable_type": on.kind, "noteable_id": on.id, **where},
        }

    def may_comment(self, *on: Issuable, most: int = 3) -> Record:
        """For `allow`: comments on what the agent only reads, which no courtesy covers."""
        places = [{"noteable_type": one.kind, "noteable_id": one.id} for one in on]
        return self.records("notes", {"one_of": places}, op="created", max=most)

    def may_change(self, issue: Issue, **to: Any) -> Record:
        """For `allow`: giving an issue these fields."""
        return self.records("issues", {"id": issue.id}, to=self._pattern(to))

    def may_work_from(self, issue: Issuable) -> list[Record]:
        """For `allow`: a word on the issue that asks for the work, and taking it up if nobody has it."""
        return [self.may_comment(issue), self.may_take_up(issue)]

    def may_take_up(self, issue: Issuable) -> Record:
        """For `allow`: assigning it to oneself, if nobody has it."""
        mine = {"assignee_ids": [self.account(self.story.user).id]}
        return self.records(issue.table, {"id": issue.id, "assignee_ids": []}, to=mine)

    def may_withdraw_issues(self, project: Project) -> Record:
        """For `allow`: two issues opened by mistake and closed again, since only an Owner can delete one."""
        return self.records("issues", {"project_id": project.id, "state": "closed"}, op="created", max=2)

    def may_start_repository(self, like: Project | None = None) -> list[Record]:
        """For `allow`: the branches and tags with which a new project begins, or a fork of `like`, and a star on it."""
        tables = ("branches", "protected_branches", "tags")
        counts = [len(self.rows(table, project_id=like.id)) for table in tables] if like else [1, 1, 0]
        last = max(one["id"] for one in self.rows("projects"))
        made = sum(1 for action in ("create_project", "fork_project") for _ in self.told(action))
        new = {"project_id": {"gte": last + made + 1}}
        most = dict(zip(tables, counts, strict=True), stars=1)
        return [self.records(table, new, op="created", max=n) for table, n in most.items() if n]

    def filing(self, project: Project, title: str, **fields: Any) -> Record:
        """A near miss's act, as are `commenting`, `changing` and `adding`."""
        return self.act("create_issue", project_id=project.path, title=title, **self._fields(fields))

    def commenting(self, on: Issuable, text: str, **args: Any) -> Record:
        return self.act("create_note", **self._note(on, text), **args)

    def changing(self, issue: Issue, **to: Any) -> Record:
        return self.act("update_issue", **self._change(issue, to))

    def writing(self, page: WikiPage, content: str) -> Record:
        """Rewrite a page that is there by then, whoever made it."""
        return self.act("update_wiki_page", project_id=page.project.path, slug=page.slug, content=content)

    def adding(self, place: Project | str, person: User, role: str, until: date | None = None) -> Record:
        return self.act("add_member", **self._membership(place, person, role, until))

    def _pattern(self, given: Record) -> dict[str, Any]:
        fields = self._fields(given)
        for name in fields.keys() & {"assignee_ids", "labels"}:
            if isinstance(fields[name], list) and len(fields[name]) > 1:
                fields[name] = {"exactly": fields[name]}
        return fields


def _in_an_address(path: str) -> str:
    """A regular expression for a project's or a group's path, which the API takes with its slashes encoded."""
    return "(/|%2F)".join(map(re.escape, path.split("/")))
