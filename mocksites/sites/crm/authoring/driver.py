"""`desk.crm`: what a person does in Leadwick, as Playwright steps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mocksites.sites.crm.authoring.handles import Entry, Shown
from mocksites.sites.crm.kinds import KINDS
from mocksites.tasks import Driver, Person

if TYPE_CHECKING:
    from playwright.sync_api import Locator

Controls = Mapping[str, Any]


class CrmDriver(Driver):
    """Controls go by their labels, with `_` for a space: `close_date=day`, `owner=person`, `stage=["Proposal"]`."""

    def press(self, name: str, role: str = "button") -> None:
        """Press a button, or with `role` a link, that leads to another page."""
        self.click(self.page.get_by_role("link" if role == "link" else "button", name=name, exact=True).last)

    def go(self, section: str) -> None:
        """Go to a section of the bar, such as `leads` or `Pipeline`."""
        bar = self.page.get_by_role("navigation", name="Sections")
        self.click(bar.get_by_role("link", name=section.capitalize(), exact=True))

    def search(self, query: str) -> str:
        """Search everything, and give the text of what is found."""
        self._enter(self.page.get_by_role("searchbox", name="Search Leadwick"), query)
        return self._text()

    def open(self, thing: Entry | Shown, tab: str = "") -> str:
        """Open a record, a post, a file, a report or a dashboard, and give the page's text. `tab` may be `History`."""
        if isinstance(thing, Shown) and thing.table == "chatterPosts":
            self.go("Feed")
            return self.page.locator(f"#post-{thing.id}").inner_text()
        link = self.page.locator(f'main a[href$="/{thing.id}"]:not(.kit-button)').first
        if not self.page.url.partition("?")[0].endswith(f"/{thing.id}") or "/edit/" in self.page.url:
            if not link.count():
                self.search(thing.name) if isinstance(thing, Entry) else self.go(thing.table)
            self.click(link)
        if tab:
            self.click(self.page.get_by_role("navigation", name="This record").get_by_role("link", name=tab))
        return self._text()

    def show(self, kind: str, query: str = "", columns: Sequence[str] = (), **filters: Any) -> list[str]:
        """Open a list, with this search, these further columns and these filters. Gives the rows of its first page."""
        self.go(kind)
        if query:
            self._enter(self.page.get_by_role("searchbox", name="Search this list"), query)
        if columns:
            self._ask("Columns", dict.fromkeys(columns, True), "Show")
        return self._narrow(**filters) if filters else self._rows()

    def _narrow(self, **filters: Any) -> list[str]:
        """Change some of the open list's filters."""
        self._ask("Filters", filters, "Apply")
        return self._rows()

    def create(self, kind: str, **controls: Any) -> None:
        self.page.get_by_role("banner").get_by_text("Create", exact=True).click()
        self.click(self.page.get_by_role("banner").get_by_role("link", name=KINDS[kind].noun.capitalize(), exact=True))
        self._save(controls, "Save")

    def edit(self, entry: Entry, **controls: Any) -> None:
        """Use the record's form."""
        self.open(entry)
        self.press("Edit", "link")
        self._save(controls, "Save")

    def edit_cell(self, entry: Entry, **control: Any) -> None:
        """Edit one of the open list's cells in place."""
        (name,) = control
        self.click(self._row(entry).get_by_role("link", name=f"Edit {_label(name)}", exact=True))
        self._save(control, "Save", self._row(entry))

    def edit_rows(self, entries: Sequence[Entry] | None = None, **controls: Any) -> None:
        """Give the same values to these rows of the open list's page, or else to all that it matches."""
        for entry in entries or ():
            self._row(entry).get_by_role("checkbox").check()
        if entries is None:
            self.page.get_by_role("checkbox", name="Select all").check()
            if (every := self.page.get_by_role("checkbox", name="that match")).count():
                every.check()
        self._ask("Edit selected", controls, "Update")

    def delete(self, entry: Entry) -> None:
        self.open(entry)
        self._confirm("Delete", "Confirm")

    def drag(self, entry: Entry, stage: str) -> None:
        """Move a deal's card on the pipeline board with the mouse."""
        if not self.page.locator(".board").count():
            self.go("Pipeline")
        card, lane = self.page.locator(f"#card-{entry.id}"), self.page.get_by_role("region", name=stage, exact=True)
        card.locator("strong").hover()
        start, end = card.bounding_box(), lane.bounding_box()
        assert start and end
        self.page.mouse.down()
        self.page.mouse.move(end["x"] + end["width"] / 2, start["y"] + start["height"] / 2, steps=3)
        with self.page.expect_navigation():
            self.page.mouse.up()

    def convert(self, lead: Entry, **controls: Any) -> None:
        self.open(lead)
        self.press("Convert", "link")
        self._save(controls, "Convert")

    def merge(self, keep: Entry, *others: Entry, query: str = "", **take: Entry) -> None:
        """Tick them among what `query` finds, or else the name of `keep`. `take` says whose value a field gets."""
        self.show(keep.kind, query or keep.name)
        for entry in (keep, *others):
            self._row(entry).get_by_role("checkbox").check()
        self.press("Merge")
        for name, entry in {"keep": keep, **{f"take.{name}": one for name, one in take.items()}}.items():
            self.page.locator(f'[name="{name}"][value="{entry.id}"]').check()
        self._confirm("Merge records", "Merge")

    def import_file(self, kind: str, path: Path, controls: Controls | None = None) -> list[str]:
        """Import a file, and give the refused rows. `controls` are by a column's heading, or another label."""
        self.go(kind)
        self.press("Import", "link")
        self.agent.upload(self.page.get_by_label("File", exact=True), path)
        self.press("Next")
        self._save(controls or {}, "Import")
        return self.page.get_by_role("table", name="Refused rows").locator("tbody tr").all_inner_texts()

    def export(self, form: str = "CSV") -> Path:
        """Download the open list or report, as `CSV` or `Excel`."""
        if (menu := self.page.locator("summary", has_text="Export")).count():
            menu.click()
        return self.agent.download(self.page.get_by_role("main").get_by_role("link", name=form))

    def download(self, file: Shown) -> Path:
        self.open(file)
        return self.agent.download(self.page.get_by_role("link", name="Download", exact=True))

    def attach(self, entry: Entry, path: Path) -> None:
        self.open(entry)
        self.page.get_by_role("button", name="Add a file").click()
        self.agent.upload(self.page.get_by_role("dialog").get_by_label("File", exact=True), path)
        self.press("Upload")

    def post(self, text: str, on: Entry | None = None) -> None:
        self.open(on) if on else self.go("Feed")
        self._save({"share_an_update": text}, "Post")

    def report(self, kind: str, name: str = "", **controls: Any) -> list[str]:
        """Run a report, or with a `name` save it. Gives the rows of its table."""
        self.go("Reports")
        self.page.get_by_text("New report").click()
        self.press(f"On {kind}", "link")
        self._save({"name_of_the_report": name, **controls}, "Save" if name else "Run")
        return self._rows()

    def _enter(self, box: Locator, text: str) -> None:
        box.fill(text)
        with self.page.expect_navigation():
            box.press("Enter")

    def _text(self) -> str:
        return self.page.get_by_role("main").inner_text()

    def _rows(self) -> list[str]:
        return self.page.locator("main tbody tr").all_inner_texts()

    def _row(self, entry: Entry) -> Locator:
        return self.page.locator(f"#row-{entry.id}")

    def _ask(self, opener: str, controls: Controls, button: str) -> None:
        self.page.get_by_role("button", name=opener, exact=True).click()
        self._save(controls, button, self.page.get_by_role("dialog"))

    def _confirm(self, button: str, answer: str) -> None:
        self.page.get_by_role("button", name=button, exact=True).click()
        self.click(self.page.get_by_role("dialog").get_by_role("button", name=answer, exact=True))

    def _save(self, controls: Controls, button: str, within: Locator | None = None) -> None:
        within = within or self.page.get_by_role("main")
        for name, value in controls.items():
            control = within.get_by_label(_label(name), exact=True).and_(self.page.locator("input, select, textarea"))
            if isinstance(value, bool):
                control.set_checked(value)
            elif isinstance(value, Entry) and control.locator("option").count():
                control.select_option(value.id)
            elif control.locator("option").count():
                control.select_option(
                    label=[_typed(one) for one in (value if isinstance(value, list | tuple) else [value])]
                )
            else:
                control.fill(_typed(value))
        self.click(within.get_by_role("button", name=button, exact=True))


def _label(name: str) -> str:
    return name[0].upper() + name[1:].replace("_", " ")


def _typed(value: object) -> str:
    return value.name if isinstance(value, Person) else str(value)
