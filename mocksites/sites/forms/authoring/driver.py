"""`desk.forms`: what a person does in Formcraft, as Playwright steps."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from mocksites.kit import Invalid, Record, unknown
from mocksites.sites.forms.authoring.controls import answer
from mocksites.sites.forms.authoring.handles import Submission
from mocksites.sites.forms.state import STATUS_NAMES
from mocksites.tasks import Driver

if TYPE_CHECKING:
    pass

_DECISIONS = {"accepted": "Accept", "rejected": "Reject", "needs_info": "Ask for more"}


class _Refused(Invalid):
    """A page has come back with faults."""


class FormsDriver(Driver):
    """A form is named by its id, and answers are by field id. Jobs that name nothing act on the open page."""

    def open(self, form: str, guide: str | None = None) -> None:
        """Go to a form's front page, or on to one of its guides."""
        if self._path() != f"/forms/{form}":
            self._go_home()
            self.click(self.page.locator(f'[id="form-{form}"]').get_by_role("link"))
        if guide:
            self.click(self.page.get_by_role("navigation").locator(f'a[href$="/guides/{guide}"]'))

    def start(self, form: str) -> None:
        """Go to a form's first page, or to where its draft left off."""
        if self._path().startswith(f"/forms/{form}/guides/"):
            self.click(self.page.get_by_role("link", name="Overview"))
        self.open(form)
        self.click(self.page.get_by_role("link", name=re.compile("Start now|Continue draft")))

    def fill(self, answers: Record) -> dict[str, Any]:
        """Give those answers for which the open page asks, from the top down. Gives back the others."""
        left = dict(answers)
        # An answer can bring up further fields, so the page is looked at again after each.
        while left and (found := self.page.locator(", ".join(f'[id="field-{path}"]' for path in left))).count():
            path = str(found.first.get_attribute("id")).removeprefix("field-")
            field = self.page.locator(f'[id="field-{path}"]')
            kind = re.findall(r"\bis-(\w+)", str(field.get_attribute("class")))[0]
            if kind == "group":
                left |= self._lay_out_rows(path, left.pop(path))
            else:
                answer(field, kind, left.pop(path), self.agent)
        return left

    def complete(self, answers: Record) -> None:
        """Fill in the open page and each one after it, and stop before sending."""
        left = self.fill(answers)
        while (onward := self.page.get_by_role("button", name="Continue", exact=True)).count():
            self.click(onward)
            self._stop_at_faults()
            left = self.fill(left)
        if left:
            raise Invalid(f"The form never asked for {', '.join(left)}.")

    def send(self) -> str:
        """Send the completed form, and give its reference."""
        self.click(self.page.locator("#send, #buttons").locator("button.kit-primary"))
        self._stop_at_faults()
        return self.page.get_by_text("Your reference is").locator("strong").inner_text()

    def submit(self, form: str, answers: Record) -> str:
        """Start a form or take up its draft, complete it and send it. Gives the reference."""
        self.start(form)
        return self._send_with(answers)

    def attempt(self, form: str, answers: Record) -> str:
        """Go as far with these answers as a form allows, and give what it says against going on."""
        self.open(form)
        if (notice := self.page.get_by_role("complementary", name="Start").get_by_role("status")).count():
            return notice.inner_text()
        try:
            self.submit(form, answers)
        except _Refused as refusal:
            return str(refusal)
        raise Invalid(f"The form {form!r} took these answers.")

    def open_submission(self, submission: Submission | str) -> None:
        """Go to the receipt of one of the user's submissions, which its reference can stand for."""
        reference = submission if isinstance(submission, str) else submission.reference
        if self._path() != f"/submissions/{reference}":
            self.click(self.page.get_by_role("link", name="My submissions"))
            self.click(self.page.get_by_role("link", name=reference, exact=True))

    def amend(self, submission: Submission | str, answers: Record) -> None:
        """Change these answers, and send it again. One in a row may go by its path, such as `items.0.amount`."""
        self.open_submission(submission)
        self.click(self.page.get_by_role("link", name=re.compile(r"^(Amend|Continue amending)$")))
        self._send_with(answers)

    def withdraw(self, submission: Submission | str) -> None:
        self.open_submission(submission)
        self.page.get_by_role("button", name="Withdraw", exact=True).click()
        self.press("Withdraw submission")

    def await_decision(self, outcome: str, within: float | str = "1m") -> str:
        """Stay on a receipt until it has this status, and give the office's message."""
        self.agent.wait(within)
        self.page.get_by_role("heading", name=STATUS_NAMES[outcome], exact=True).wait_for()
        return "".join(self.page.locator("[data-message]").all_inner_texts())

    def open_responses(self, form: str) -> None:
        """Go to the list of responses to one of the user's forms."""
        if self._path().split("/")[1:3] == ["manage", form]:
            self._go_to_tab("Responses")
        else:
            self._go_to_my_forms()
            self.click(self.page.locator(f'[id="form-{form}"]').get_by_role("link", name="responses to"))

    def open_response(self, submission: Submission) -> None:
        """Go to a response. That to a form which the agent built is found from any of that form's tabs."""
        link = self.page.get_by_role("link", name=submission.reference, exact=True)
        if not link.count():
            self.open_responses(submission.form if isinstance(submission.form, str) else self._path().split("/")[2])
        if not link.count():
            self.page.get_by_role("searchbox", name="Search responses").fill(submission.reference)
            self.press("Search")
        self.click(link)

    def decide(self, submission: Submission, outcome: str, message: str = "") -> None:
        if not self._path().endswith(f"/responses/{submission.reference}"):
            self.open_response(submission)
        if message:
            self.page.get_by_label("Message to the respondent").fill(message)
        self.press(_DECISIONS[outcome])

    def export(self, form: str) -> list[dict[str, str]]:
        """Download a form's responses, and give the rows by their headings."""
        self.open_responses(form)
        file = self.agent.download(self.page.get_by_role("link", name="Export CSV"))
        return list(csv.DictReader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))

    def build(self, title: str, questions: Sequence[Record], **settings: Any) -> str:
        """Make a form of one page, which is not yet published, and give its id. `settings` are a definition's keys."""
        self._go_to_my_forms()
        self.page.get_by_role("button", name="New form").click()
        self.page.get_by_label("Title").fill(title)
        self.press("Create form")
        labels = {one["id"]: one["label"] for one in questions}
        for one in questions:
            self._add_question(one, labels)
        if settings:
            self._go_to_tab("Settings")
            if "closes_at" in settings:
                settings["closes_at"] = settings["closes_at"].removesuffix("Z")
            self._set(settings)
            self.press("Save settings")
        return self._path().split("/")[2]

    def press(self, *buttons: str) -> None:
        """Press buttons that each lead to another page, such as Continue or Publish."""
        for name in buttons:
            self.click(self.page.get_by_role("button", name=name, exact=True))

    def see(self, text: str) -> None:
        """Wait until the page shows `text`."""
        self.page.get_by_text(text).first.wait_for()

    def _path(self) -> str:
        return re.sub(r"^/_w/[^/]+/[^/]+", "", urlsplit(self.page.url).path) or "/"

    def _go_home(self) -> None:
        if self._path() != "/":
            self.click(self.page.get_by_role("link", name=re.compile("^(Find a form|All forms on Formcraft)$")))

    def _go_to_my_forms(self) -> None:
        link = self.page.get_by_role("link", name="My forms")
        if not link.count():
            self._go_home()
        self.click(link)

    def _go_to_tab(self, name: str) -> None:
        self.click(self.page.get_by_role("navigation", name="This form").get_by_role("link", name=name))

    def _send_with(self, answers: Record) -> str:
        """A draft or an amendment may open at a later page than the first that is to change."""
        steps = self.page.get_by_role("navigation", name="Steps").get_by_role("listitem")
        if (left := self.fill(answers)) and (first := steps.first.get_by_role("button")).count():
            self.click(first)
        self.complete(left)
        return self.send()

    def _stop_at_faults(self) -> None:
        if self.page.locator("#faults").count():
            faults = self.page.locator('p[id^="error-"]').all()
            told = (f"{str(one.get_attribute('id')).removeprefix('error-')}: {one.inner_text()}" for one in faults)
            raise _Refused(f"The form refused some answers. {' '.join(told)}")

    def _lay_out_rows(self, path: str, rows: Sequence[Record]) -> Record:
        """Give a group as many rows as there are, and give their answers by path."""
        shown = self.page.locator(f'[id^="row-{path}."]')
        while shown.count() > len(rows):
            self.click(shown.last.locator("button.remove"))
        while shown.count() < len(rows):
            self.click(self.page.locator(f'[id="add-{path}"]'))
        return {f"{path}.{number}.{key}": value for number, row in enumerate(rows) for key, value in row.items()}

    def _add_question(self, question: Record, labels: Record) -> None:
        self.click(self.page.get_by_role("link", name="Add question"))
        keys = {key: value for key, value in question.items() if key not in ("id", "show_if")}
        self._set({"type": keys.pop("type", "text"), **keys})
        if condition := question.get("show_if"):
            (test,) = condition.keys() - {"field"}
            self.page.get_by_label("Show when: question").select_option(label=labels[condition["field"]])
            self._set({"show_if.operator": test, "show_if.value": condition[test]})
        self.press("Save question")

    def _set(self, keys: Record) -> None:
        """Work the builder's controls, which are named for the keys of a definition."""
        for key, value in keys.items():
            control = self.page.locator(f'main [name="{key}"]:visible')
            if not control.count():
                shown = self.page.locator("main :is(input, select, textarea):visible").all()
                raise Invalid(unknown("control", key, (str(one.get_attribute("name")) for one in shown)))
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.and_(self.page.locator("select")).count():
                control.select_option(value)
            else:
                control.fill("\n".join(value) if isinstance(value, list) else str(value))
