"""The addresses and routes of OSWorld's `insurance-claim`."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from mocksites.kit import act, convert, current_world, world_id

from ..actions.drafts import replace_draft
from ..actions.submissions import submit
from ..claim_form import CLAIM_HOST, CLAIM_ID, claim_form
from ..claims import FILES, answers_of
from ..rights import my_submissions
from ..state import CURRENT_CLAIM, SUBMITTED_CLAIMS

pages = Blueprint("claims", __name__)


class _File(msgspec.Struct):
    filename: str


class _Claim(msgspec.Struct, rename="camel"):
    form_data: dict[str, Any]
    uploaded_files: list[_File] = []
    current_step: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1

    @property
    def answers(self) -> dict[str, Any]:
        return answers_of(self.form_data, "formData") | {FILES: [file.filename for file in self.uploaded_files]}


def is_claim_host() -> bool:
    return request.host.partition(".")[0] == CLAIM_HOST or request.script_root.split("/")[3:] == [CLAIM_HOST]


def _step(number: object) -> str:
    steps: list[str] = [page["id"] for page in claim_form()["pages"]]
    return steps[number - 1] if type(number) is int and 1 <= number <= len(steps) else steps[0]


@pages.before_app_request
def open_the_claim() -> Response | None:
    """On its own host the claim form stands in place of the directory, at the step where it was left."""
    if request.endpoint != "directory.home" or not is_claim_host():
        return None
    step = _step(current_world()[CURRENT_CLAIM].get().get("currentStep"))
    return redirect(url_for("fill.page", form_id=CLAIM_ID, page_id=step))


@pages.get("/success.html")
def success() -> Response:
    if sent := my_submissions(current_world(), CLAIM_ID):
        return redirect(url_for("submissions.show", submission_id=sent[-1]["id"]))
    return redirect(url_for("portal.front", form_id=CLAIM_ID))


@pages.get("/api/claims/workspace")
def workspace() -> dict[str, Any]:
    world = current_world()
    claims = {"current_claim": world[CURRENT_CLAIM].get() or None, "submitted_claims": list(world[SUBMITTED_CLAIMS])}
    return {"user_id": world_id(), **claims}


@pages.put("/api/claims/draft")
def draft() -> dict[str, Any]:
    claim = convert(request.get_json(force=True), _Claim)
    act(replace_draft, CLAIM_ID, claim.answers, _step(claim.current_step))
    return workspace()


@pages.post("/api/claims")
def send() -> dict[str, Any]:
    act(submit, CLAIM_ID, convert(request.get_json(force=True), _Claim).answers)
    return workspace()
