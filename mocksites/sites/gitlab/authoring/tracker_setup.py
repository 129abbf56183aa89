"""The first half of `story.gitlab`: what the `company` seed holds, and people, projects and issues to set up."""

from datetime import date, timedelta
from typing import Any

from mocksites.kit import SEED_TIME, Invalid, Record, unknown
from mocksites.sites.gitlab.access import ROLES
from mocksites.sites.gitlab.authoring.handles import Account, Issuable, Issue, Key, Milestone, Project, User, WikiPage
from mocksites.sites.gitlab.namespaces import slug
from mocksites.tasks import Stage, Step, seeded

_LEVELS = {name: level for level, name in ROLES.items()}


class TrackerSetUp(Stage):
    """Where a step takes `by`, that is who does it, and without it the user does."""

    def rows(self, table: str, **fields: Any) -> list[Record]:
        """The records of the `company` seed that have exactly these fields."""
        records = seeded(self.site, self.story.variant, "company").data[table]
        return [record for record in records if all(record[name] == value for name, value in fields.items())]

    def account(self, who: User | str | int) -> Account:
        """The account of one of the staff, or the seed's of this username or id."""
        if isinstance(who, Account):
            return who
        key = who if isinstance(who, str | int) else who.username
        for user in self.rows("users"):
            if key in (user["id"], user["username"]):
                return Account(user["id"], user["username"], user["name"], user)
        raise LookupError(f"The forge has no user {key!r}. Only the staff have accounts; `new_account` makes another.")

    def outsiders(self) -> list[Account]:
        """The seed's people who do not work at the firm."""
        staff = {person.username for person in self.story.company.staff}
        return [self.account(one["id"]) for one in self.rows("users", is_admin=False) if one["username"] not in staff]

    def project(self, which: Any) -> Project:
        """The seed's project, by its path or id, as one of the company's `projects`, or as `handbook` or `website`."""
        key = getattr(which, "repository", which)
        names = (key, f"{self.group}/{key}")
        for one in self.rows("projects"):
            if key == one["id"] or one["path_with_namespace"] in names:
                return Project(one["id"], one["path_with_namespace"], one["name"], one["default_branch"], one)
        known = ["handbook", "website", *(one["path_with_namespace"] for one in self.rows("projects"))]
        raise LookupError(unknown("project", str(key), known))

    @property
    def group(self) -> str:
        """The path of the firm's group."""
        return str(self.story.company.domain.removesuffix(".example"))

    def issues(self, project: Project, **fields: Any) -> list[Issue]:
        """The seed's issues in a project that have exactly these fields, oldest first."""
        found = self.rows("issues", project_id=project.id, **fields)
        return [
            Issue(one["id"], one["iid"], project, one["title"], self.account(one["author_id"]), one) for one in found
        ]

    def milestones(self, project: Project, **fields: Any) -> list[Milestone]:
        found = self.rows("milestones", project_id=project.id, **fields)
        return [Milestone(one["id"], project, one["title"], one) for one in found]

    def start_at(self, place: Project | str) -> None:
        """Have the site's first tab begin on this project, or on this path."""
        tab = next(tab for tab in self.story.scenario["start"] if tab["site"] == self.site)
        tab["path"] = place if isinstance(place, str) else f"/{place.path}"

    def new_account(self, username: str, name: str, email: str = "", **profile: Any) -> Account:
        """`profile` has a user's other fields, such as `job_title`."""
        fields = {"username": username, "name": name, "email": email or f"{username}@post.example", **profile}
        return Account(self.do("create_user", by="root", **fields).ref("id"), username, name, fields)

    def new_project(self, name: str, by: User | None = None, *, group: str = "", **fields: Any) -> Project:
        """A project of `by`'s own, or in a `group`. `fields` are those of `create_project`, such as `visibility`."""
        home = group or (by or self.story.user).username
        fields = {"name": name, "path": slug(name), "namespace_id": home, **fields}
        made = self.do("create_project", by=_username(by), **fields)
        return Project(made.ref("id"), f"{home}/{fields['path']}", name, fields.get("default_branch", "main"), fields)

    def grant(self, place: Project | str, role: str, *people: User, until: date | None = None) -> None:
        """Make people direct members of a project, or of the group of this path, whether or not they were already."""
        for person in people:
            action = "update_member" if self._is_member(place, person) else "add_member"
            self.do(action, by="root", **self._membership(place, person, role, until))

    def new_labels(self, project: Project, *names: str) -> None:
        for name in names:
            self.do("create_label", by="root", project_id=project.path, name=name)

    def new_milestone(self, project: Project, title: str, by: User | None = None, **fields: Any) -> Milestone:
        """`fields` are `start_date`, `due_date` and `description`."""
        fields = self._fields(fields)
        made = self.do("create_milestone", by=_username(by), project_id=project.path, title=title, **fields)
        return Milestone(made.ref("id"), project, title, fields)

    def new_page(
        self, project: Project, title: str, content: str, by: User | None = None, hours_ago: float = 64
    ) -> WikiPage:
        """A page of the set-up was written `hours_ago`, by default late on Friday. One made at a moment is new."""
        steps = len(self.story.scenario["setup"])
        made = self.do("create_wiki_page", by=_username(by), project_id=project.path, title=title, content=content)
        if hours_ago and len(self.story.scenario["setup"]) > steps:
            written = (SEED_TIME - timedelta(hours=hours_ago)).isoformat()
            self.do("backdate_wiki_page", by="root", project_id=project.path, slug=made.ref("slug"), written_at=written)
        return WikiPage(project, title)

    def new_issue(self, project: Project, by: User, title: str, description: str = "", **fields: Any) -> Issue:
        """`fields` are an issue's, such as `labels` and `due_date`, or else `assignees` and `milestone`.

        At a moment, its number is that which it gets if the moments come as told and the agent opens no issue first.
        """
        set_up = self.story.scenario["setup"]
        steps, earlier = len(set_up), self.told("create_issue")
        fields = self._fields({"title": title, "description": description, **fields})
        made = self.do("create_issue", by=by.username, project_id=project.path, **fields)
        key: Key = 1 + max(one["id"] for one in self.rows("issues")) + len(earlier)
        if len(set_up) > steps:
            key = made.ref("id")
            if len(earlier) >= sum(step["action"] == f"{self.site}.create_issue" for step in set_up):
                raise Invalid("Open the set-up's issues before those of any moment, whose numbers follow from them.")
        before = len(self.issues(project)) + sum(one["project_id"] in (project.path, project.id) for one in earlier)
        return Issue(key, before + 1, project, title, self.account(by), fields)

    def comment(self, on: Issuable, by: User, text: str, **args: Any) -> Step:
        """`args` are those of `create_note`, such as `start_thread`."""
        return self.do("create_note", by=by.username, **self._note(on, text), **args)

    def answer(self, by: User, text: str) -> Step:
        """Comment on the issue whose opening or change set this moment off."""
        place = {"project_id": {"ref": "trigger.project_id"}, "noteable_id": {"ref": "trigger.iid"}}
        return self.do("create_note", by=by.username, **place, noteable_type="Issue", body=text)

    def change(self, issue: Issue, by: User | None = None, **to: Any) -> Step:
        """Give an issue these fields, as for `new_issue`, or a `state` of `closed` or `opened`."""
        return self.do("update_issue", by=_username(by), **self._change(issue, to))

    def star(self, project: Project, *people: User) -> None:
        for person in people:
            self.do("star_project", by=person.username, project_id=project.path)

    def _source(self, place: Project | str) -> Record:
        """A project or group, as memberships name it."""
        if isinstance(place, Project):
            return {"source_type": "project", "source_id": place.id}
        for group in self.rows("namespaces", kind="group", full_path=place):
            return {"source_type": "group", "source_id": group["id"]}
        raise LookupError(unknown("group", place, [one["full_path"] for one in self.rows("namespaces", kind="group")]))

    def _member(self, place: Project | str, person: User) -> dict[str, Any]:
        return {**self._source(place), "user_id": self.account(person).id}

    def _is_member(self, place: Project | str, person: User) -> bool:
        member = self._member(place, person)
        return bool(self.rows("members", **member)) or any(
            member.items() <= one.items() for one in self.told("add_member")
        )

    def _membership(self, place: Project | str, person: User, role: str, until: date | None) -> dict[str, Any]:
        return {**self._member(place, person), "access_level": level_of(role), "expires_at": until and str(until)}

    def _note(self, on: Issuable, text: str) -> dict[str, Any]:
        return {"project_id": on.project.path, "noteable_type": on.kind, "noteable_id": on.iid, "body": text}

    def _change(self, issue: Issue, to: Record) -> dict[str, Any]:
        fields = self._fields(to)
        if state := fields.pop("state", None):
            fields["state_event"] = {"closed": "close", "opened": "reopen"}[state]
        return {"project_id": issue.project.path, "issue_iid": issue.iid, **fields}

    def _fields(self, given: Record) -> dict[str, Any]:
        """Fields as records and actions have them, from handles and dates."""
        fields = {**given, **{name: str(day) for name, day in given.items() if isinstance(day, date)}}
        if "assignees" in fields:
            fields["assignee_ids"] = [self.account(person).id for person in fields.pop("assignees")]
        if "milestone" in fields:
            fields["milestone_id"] = fields.pop("milestone").id
        return fields


def level_of(role: str) -> int:
    if role not in _LEVELS:
        raise Invalid(unknown("role", role, _LEVELS))
    return _LEVELS[role]


def _username(person: User | None) -> str | None:
    return person.username if person else None
