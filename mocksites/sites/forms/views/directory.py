"""The front page: every published form, and what the user has left unfinished."""

from typing import NamedTuple

from flask import Blueprint, render_template

from mocksites.kit import Facet, Listing, Reader, Rows, current_world

from ..claim_form import CLAIM_ID, claim_form
from ..definition import Form, read_form
from ..filling import Filling
from ..rights import my_submissions, owns, status_of, why_closed
from ..state import DRAFTS, FORMS

pages = Blueprint("directory", __name__)
CATEGORY = Facet("category", "Category")


class Card(NamedTuple):
    """What a list shows of a form. It holds plain values, so that its text can be remembered."""

    id: str
    title: str
    organisation: str
    summary: str
    accent: str
    icon: str
    closes_at: str | None
    page_count: int


def card_of(form: Form) -> Card:
    return Card(
        form.id, form.title, form.organisation, form.summary, form.accent, form.icon, form.closes_at, len(form.pages)
    )


def _by_id(rows: Rows) -> dict[str, Form]:
    forms = {record["id"]: read_form(record) for record in rows}
    forms.setdefault(CLAIM_ID, read_form(claim_form()))
    return forms


def _published(rows: Rows) -> list[Form]:
    return [form for form in rows.cached(_by_id).values() if form.status != "draft" and form.id in rows]


def forms_by_id(world: Reader) -> dict[str, Form]:
    return world[FORMS].cached(_by_id)


def unsent(world: Reader) -> list[Filling]:
    """The user's drafts and unsent amendments, whether or not they could still be sent."""
    forms = forms_by_id(world)
    drafts = [d for d in world[DRAFTS] if forms[d["form_id"]].status != "draft" or owns(world, forms[d["form_id"]])]
    mine = {None, *(submission["id"] for submission in my_submissions(world))} if drafts else set()
    return [Filling(world, d["form_id"], d.get("submission_id")) for d in drafts if d.get("submission_id") in mine]


@pages.get("/")
def home() -> str:
    world = current_world()
    forms = forms_by_id(world)
    published = world[FORMS].cached(_published)
    found = Listing(published, search=["title", "organisation", "summary", "category"], filters=[CATEGORY]).matches
    return render_template(
        "forms/home.html",
        forms=forms,
        found=[(card_of(form), bool(why_closed(form, world.now))) for form in found],
        categories=sorted({form.category for form in published}),
        drafts=[filling for filling in unsent(world) if not filling.obstacle],
        waiting=[submission for submission in my_submissions(world) if status_of(submission) == "needs_info"],
    )
