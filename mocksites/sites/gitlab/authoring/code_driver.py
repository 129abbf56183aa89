"""What a person does with repositories, merge requests and pipelines in Branchyard, as Playwright steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from mocksites.sites.gitlab.authoring.handles import Project, User
from mocksites.sites.gitlab.authoring.merge_request import MergeRequest, Place, located
from mocksites.sites.gitlab.authoring.tracker_driver import TrackerDriver, option

if TYPE_CHECKING:
    from playwright.sync_api import Locator

#: A file's new text, or a function from the old text to the new.
Edit = str | Callable[[str], str]
_VERDICTS = {"approved": "Approve", "requested_changes": "Request changes", "reviewed": "Comment only"}


class CodeDriver(TrackerDriver):
    """A job that commits takes a `message`, and perhaps a new `branch`, which leads to the form that proposes it."""

    def browse(self, project: Project, path: str) -> None:
        """Open a file or folder of the default branch."""
        self.open(project, "Repository")
        for name in filter(None, path.split("/")):
            self.follow(name, self.page.get_by_role("table", name="Files"))

    def edit_file(self, place: Place, path: str, edit: Edit, message: str = "", branch: str = "") -> None:
        """Change a file of the default branch, or one that a merge request changes."""
        if isinstance(place, MergeRequest):
            self.read_changes(place)
            self.follow(f"Edit {path}")
        else:
            self.browse(place, path)
            self.follow("Edit")
        self._commit(self.page.get_by_label("File content"), edit, message, branch)

    def apply_license(self, project: Project, name: str) -> None:
        """Replace the project's `LICENSE` with the editor's template of this name."""
        self.browse(project, "LICENSE")
        self.follow("Edit")
        self.page.get_by_label("Apply a license template").select_option(label=name)
        self.press("Commit changes")

    def add_file(self, project: Project, path: str, text: str, message: str = "", branch: str = "") -> None:
        self.browse(project, "")
        self.page.get_by_label("Add to tree").click()
        self.follow("New file")
        self.page.get_by_label("File name").fill(path)
        self._commit(self.page.get_by_label("File content"), text, message, branch)

    def write_config(self, project: Project, edit: Edit, message: str = "", branch: str = "") -> None:
        """Write the CI file in the pipeline editor."""
        self.open(project, "Pipeline editor")
        self._commit(self.page.get_by_label("Pipeline configuration"), edit, message, branch)

    def blame(self, project: Project, path: str, words: str) -> str:
        """Open the commit that last changed the line with these words, and give its author's name."""
        self.browse(project, path)
        self.follow("Blame")
        self.click(self.page.locator(".blame", has_text=words).get_by_role("link").first)
        return self.page.locator(".toolbar .user").first.inner_text()

    def revert(self) -> None:
        """Revert the open commit, directly on the default branch."""
        self.page.locator("summary", has_text="Options").click()
        self.page.get_by_role("button", name="Revert").click()
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_label("Start a new merge request").uncheck()
        self.press("Revert", dialog)

    def delete_branch(self, project: Project, name: str) -> None:
        """Delete one that is on the first page of the project's branches."""
        if not self.page.url.endswith(f"/{project.path}/-/branches"):
            self.open(project, "Branches")
        self.page.get_by_role("button", name=f"Delete branch {name}", exact=True).click()
        self.press("Confirm", self.page.get_by_role("dialog"))

    def propose(self, description: str = "", title: str = "", reviewers: Sequence[User] = ()) -> None:
        """Send the open form for a new merge request."""
        for label, text in (("Title", title), ("Description", description)):
            if text:
                self.page.get_by_role("textbox", name=label).fill(text)
        if reviewers:
            self.page.get_by_label("Reviewers", exact=True).select_option(label=list(map(option, reviewers)))
        self.press("Create merge request")

    def read_changes(self, request: MergeRequest) -> str:
        """Open a merge request's diff, and give the page's text."""
        self._reach(request)
        self.click(self.page.get_by_role("navigation", name="Merge request").get_by_role("link", name="Changes"))
        return self.page.get_by_role("main").inner_text()

    def comment_on_line(self, path: str, line: int, text: str) -> None:
        """Start a thread in the open diff."""
        self.press(f"Comment on line {line} of {path}")
        self.page.get_by_label("Line comment").fill(text)
        self.press("Add comment now")

    def review(self, request: MergeRequest, verdict: str, text: str = "") -> None:
        """`verdict` is `approved`, `requested_changes` or `reviewed`."""
        self._reach(request)
        self.page.get_by_role("button", name="Your review").click()
        dialog = self.page.get_by_role("dialog")
        if text:
            dialog.get_by_label("Summary comment").fill(text)
        dialog.get_by_role("radio", name=re.compile(rf"^\s*{_VERDICTS[verdict]}")).check()
        self.press("Submit review", dialog)

    def resolve_conflict(self, request: MergeRequest, path: str, edit: Edit) -> None:
        """Settle a merge request's one conflicting file. A function is given its text with the markers."""
        self.read(request)
        self.follow("Resolve conflicts")
        self.page.get_by_label("Edit inline").check()
        _fill(self.page.get_by_label(f"Content of {path}"), edit)
        self.press("Commit to source branch")

    def merge(self, request: MergeRequest) -> None:
        """Merge now, whatever its pipeline is doing."""
        self.read(request)
        self.click(self.page.get_by_role("button", name=re.compile("^Merge( immediately)?$")))
        self.page.get_by_role("heading", name="Merged by").wait_for()

    def release(self, project: Project, tag: str, title: str = "", notes: str = "") -> None:
        """Publish a release. A tag that is new is put on the default branch."""
        self.open(project, "Releases")
        self.follow("New release", self.page.get_by_role("main"))
        for label, text in (("Tag name", tag), ("Release title", title), ("Release notes", notes)):
            self.page.get_by_role("textbox", name=label).fill(text)
        self.press("Create release")

    def run_pipeline(self, project: Project, ref: str = "", **variables: str) -> None:
        """`variables` are among those that the form offers."""
        self.open(project, "Pipelines")
        self.follow("New pipeline")
        if ref not in ("", project.branch):
            self.narrow("Run for branch name or tag", ref)
        for name, value in variables.items():
            self.page.get_by_label(f"Value of {name}").fill(value)
        self.press("Run pipeline")

    def open_job(self, place: Place, name: str, branch: str = "") -> None:
        """Open a branch's newest job of this name, where Retry and Run job can be pressed."""
        project, branch = located(place, branch)
        self.open(project, "Jobs")
        link = self.page.get_by_role("link", name=re.compile(rf"^#\d+: {re.escape(name)}$"))
        rows = self.page.get_by_role("row").filter(has=self.page.get_by_text(branch, exact=True))
        self.click(rows.locator(link).first)

    def read_log(self, place: Place, name: str, branch: str = "") -> str:
        """Open a job that has ended, and give its log."""
        self.open_job(place, name, branch)
        log = self.page.get_by_role("log", name="Job log")
        log.get_by_text(re.compile("Job (succeeded|failed)")).wait_for()
        return log.inner_text()

    def visit_site(self, project: Project) -> str:
        """Leave the forge for the site that Pages serves, and give its home page's text."""
        self.open(project, "Pages")
        self.follow("Visit site")
        return self.page.locator("body").inner_text()

    def clone(self, project: Project, user: User, password: str, folder: str = "repo") -> None:
        """Clone with the real git client, into a folder of the agent's."""
        self.open(project)
        self.page.locator("summary", has_text="Code").click()
        address = self.page.get_by_label("Clone with HTTP").input_value()
        self.agent.git("clone", address.replace("://", f"://{user.username}:{password}@"), folder)

    def _reach(self, request: MergeRequest) -> None:
        """Be on any of a merge request's tabs."""
        if not re.search(rf"/{re.escape(request.project.path)}/-/merge_requests/{request.iid}\b", self.page.url):
            self.read(request)

    def _commit(self, editor: Locator, edit: Edit, message: str, branch: str) -> None:
        _fill(editor, edit)
        for label, text in (("Commit message", message), ("Target branch", branch)):
            if text:
                self.page.get_by_label(label).fill(text)
        self.press("Commit changes")


def _fill(editor: Locator, edit: Edit) -> None:
    editor.fill(edit if isinstance(edit, str) else edit(editor.input_value()))
