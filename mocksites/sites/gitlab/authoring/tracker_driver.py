"""`desk.gitlab`: what a person does with people, projects and issues in Branchyard, as Playwright steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from mocksites.sites.gitlab.authoring.handles import Issuable, Issue, Project, User, WikiPage
from mocksites.tasks import Driver

if TYPE_CHECKING:
    from playwright.sync_api import Locator

_LABELS = {"assignees": "Assignees", "labels": "Labels", "milestone": "Milestone", "due_date": "Due date"}


class TrackerDriver(Driver):
    """Jobs that name no project or issue act on the open one. Each waits for the page that it leads to."""

    def press(self, button: str, within: Locator | None = None) -> None:
        self.click((within or self.page).get_by_role("button", name=button, exact=True).first)

    def follow(self, link: str, within: Locator | None = None) -> None:
        self.click((within or self.page).get_by_role("link", name=link, exact=True).first)

    def narrow(self, control: str, choice: str) -> None:
        """Set one of a list's filters, or its order."""
        with self.page.expect_navigation():
            self.page.get_by_label(control, exact=True).select_option(label=choice)

    def see(self, text: str) -> None:
        """Wait until the page shows `text`."""
        self.page.get_by_role("main").get_by_text(text).locator("visible=true").first.wait_for()

    def search(self, query: str) -> None:
        box = self.page.get_by_label("Search Branchyard")
        box.fill(query)
        with self.page.expect_navigation():
            box.press("Enter")

    def open(self, project: Project, section: str = "") -> None:
        """Go to a project's front page or to an entry of its sidebar, searching for it unless it is open."""
        sidebar = self.page.get_by_role("navigation", name="Project", exact=True)
        if not (home := _link_to(sidebar, project.path)).count():
            self.search(project.path)
            self.click(_link_to(self.page.get_by_role("list", name="Results"), project.path).first)
        elif not section and not self.page.url.endswith(f"/{project.path}"):
            self.click(home)
        if section:
            self.click(sidebar.get_by_role("link", name=re.compile(rf"^\s*{re.escape(section)}[\s\d]*$")).last)

    def tab(self, state: str) -> None:
        """Show a list's Open, Closed or All."""
        self.click(self.page.get_by_role("navigation", name="State").get_by_role("link", name=state))

    def rows(self, name: str) -> Locator:
        """The rows of the list of this name, such as Issues or Projects."""
        return self.page.get_by_role("list", name=name, exact=True).get_by_role("listitem")

    def read(self, thing: Issuable | WikiPage) -> str:
        """Open an issue, a merge request or a wiki page, and give the page's text."""
        main = self.page.get_by_role("main")
        if isinstance(thing, WikiPage):
            self.open(thing.project, "Wiki")
            self.follow(thing.title, self.page.get_by_role("navigation", name="Wiki pages"))
            return main.inner_text()
        link = _link_to(main, f"{thing.project.path}/-/{thing.table}/{thing.iid}")
        if not link.count():
            self.open(thing.project, thing.section)
        if not link.count():
            self.tab("All")
        while not link.count():
            self.click(main.locator("a[rel=next]"))
        self.click(link.first)
        return main.inner_text()

    def comment(self, text: str, *, close: bool = False) -> None:
        """Comment on the open issue, merge request or commit, and perhaps close it."""
        box = self.page.locator("#new-comment")
        box.get_by_label("Comment", exact=True).fill(text)
        self.click(box.get_by_role("button", name=re.compile("^Close " if close else "^Comment$")))

    def file(self, project: Project, title: str, description: str = "", **fields: Any) -> int:
        """Open an issue, and give its number. `fields` are those of `change`, and `confidential`."""
        self.open(project, "Issues")
        self.follow("New issue", main := self.page.get_by_role("main"))
        main.get_by_label("Title").fill(title)
        if description:
            main.get_by_label("Description", exact=True).fill(description)
        if fields.pop("confidential", False):
            main.get_by_label("This issue is confidential").check()
        for name, value in fields.items():
            _set(main.get_by_label(_LABELS[name], exact=True), value)
        self.press("Create issue")
        return int(self.page.url.rpartition("/")[2])

    def change(self, **fields: Any) -> None:
        """Set the open issue's `assignees`, `labels`, `milestone` (by its title) or `due_date`."""
        details = self.page.get_by_role("complementary", name="Details")
        for name, value in fields.items():
            details.get_by_role("button", name=f"Edit {_LABELS[name].lower()}").click()
            _set(details.get_by_label(_LABELS[name], exact=True), value)
            self.press("Apply", details)

    def describe(self, edit: Callable[[str], str]) -> None:
        """Put the open issue's description through `edit`, and save it."""
        self.follow("Edit", main := self.page.get_by_role("main"))
        description = main.get_by_label("Description", exact=True)
        description.fill(edit(description.input_value()))
        self.press("Save changes")

    def move_to_milestone(self, title: str, issues: Sequence[Issue] = ()) -> None:
        """Bulk-edit these issues of the open list, or with none all on its page."""
        self.follow("Bulk edit")
        for box in [f"Select #{issue.iid}" for issue in issues] or ["Select all on this page"]:
            self.page.get_by_role("checkbox", name=box, exact=True).check()
        self.page.get_by_label("Set milestone").select_option(label=title)
        self.press("Update selected")

    def invite(self, project: Project, person: User, role: str, until: date | None = None) -> None:
        button = self.page.get_by_role("button", name="Invite members")
        if not self.page.url.endswith(f"/{project.path}/-/project_members"):
            self.open(project, "Members")
        button.click()
        dialog = self.page.get_by_role("dialog", name="Invite members")
        _set(dialog.get_by_label("Name or username"), [person])
        _set(dialog.get_by_label("Role"), role)
        if until:
            _set(dialog.get_by_label("Access expiration date"), until)
        self.press("Invite", dialog)

    def remove(self, project: Project, person: User) -> None:
        self.open(project, "Members")
        self.page.get_by_role("button", name=f"Remove {person.name}").click()
        self.press("Confirm", self.page.get_by_role("dialog"))

    def create_label(self, project: Project, name: str) -> None:
        self._begin(project, "Labels", "New label", name)
        self.press("Create label")

    def create_milestone(
        self, project: Project, title: str, start: date | None = None, due: date | None = None
    ) -> None:
        self._begin(project, "Milestones", "New milestone", title)
        for label, day in (("Start date", start), ("Due date", due)):
            if day:
                _set(self.page.get_by_label(label, exact=True), day)
        self.press("Create milestone")

    def create_page(self, project: Project, title: str, content: str) -> None:
        self._begin(project, "Wiki", "New page", title)
        self.page.get_by_label("Content", exact=True).fill(content)
        self.press("Create page")

    def edit_page(self, page: WikiPage, edit: Callable[[str], str]) -> None:
        """Put a wiki page's text through `edit`, and save it."""
        self.read(page)
        self.follow("Edit")
        content = self.page.get_by_label("Content", exact=True)
        content.fill(edit(content.input_value()))
        self.press("Save changes")

    def create_project(
        self, name: str, visibility: str = "private", group: str = "", template: str = "", description: str = ""
    ) -> None:
        self.page.get_by_label("Create new").click()
        self.follow("New project", self.page.get_by_role("navigation", name="Your work"))
        self._place(name, visibility, group)
        if template:
            _set(self.page.get_by_label("Template"), template)
        if description:
            self.page.get_by_label("Project description").fill(description)
        self.press("Create project")

    def star(self) -> None:
        """See that the project whose front page is open has the user's star."""
        if not self.page.get_by_role("button", name="Unstar").count():
            self.press("Star")

    def fork(self, name: str, visibility: str = "private", group: str = "") -> None:
        """Fork the project whose front page is open."""
        self.follow("Fork")
        self._place(name, visibility, group)
        self.press("Fork project")

    def visit(self, person: User) -> str:
        """Open somebody's profile, and give what it says about them."""
        link = _link_to(self.page.get_by_role("main"), person.username).locator("visible=true")
        if not link.count():
            self.search(person.name)
        if not link.count():
            self.click(self.page.get_by_role("navigation", name="Kind of result").get_by_role("link", name="Users"))
        self.click(link.first)
        return self.page.get_by_role("region", name=f"About {person.name}").inner_text()

    def edit_profile(self, fields: dict[str, str]) -> None:
        """Fill in the user's profile, by its fields' labels."""
        bar = self.page.get_by_role("navigation", name="Your work")
        bar.get_by_label("’s menu").click()
        self.follow("Edit profile", bar)
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(text)
        self.press("Update profile settings")

    def _begin(self, project: Project, section: str, link: str, title: str) -> None:
        self.open(project, section)
        self.follow(link, self.page.get_by_role("main"))
        self.page.get_by_label("Title").fill(title)

    def _place(self, name: str, visibility: str, group: str) -> None:
        self.page.get_by_label("Project name").fill(name)
        if group:
            _set(self.page.get_by_label("Namespace"), group)
        self.page.get_by_role("radio", name=visibility.title()).check()


def option(person: User) -> str:
    """Somebody, as the pickers list them."""
    return f"{person.name} (@{person.username})"


def _link_to(scope: Locator, path: str) -> Locator:
    return scope.locator(f'a[href$="/{path}"]')


def _set(control: Locator, value: date | str | Sequence[User | str]) -> None:
    if isinstance(value, date):
        control.fill(str(value))
    else:
        chosen = [value] if isinstance(value, str) else value
        control.select_option(label=[one if isinstance(one, str) else option(one) for one in chosen])
