"""The user's work on one form: a new submission, or an amendment of an earlier one."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from mocksites.kit import Reader, Record, Refusal

from .answers import Sheet
from .answers.sheet import Taken
from .claim_form import CLAIM_ID
from .claims import given_draft
from .definition import Form
from .records import Submission
from .rights import LIVE, my_submission, my_submissions, status_of, visible_form, why_not_amend, why_not_submit
from .state import DRAFTS, HOLDS, SUBMISSIONS, draft_id


class Filling:
    def __init__(self, world: Reader, form_id: str, submission_id: str | None = None) -> None:
        self._world = world
        self.form = visible_form(world, form_id)
        self.submission_id = submission_id
        self.submission = None if submission_id is None else my_submission(world, submission_id)
        if self.submission is not None and self.submission["form_id"] != form_id:
            raise Refusal(f"{submission_id} is not a submission to this form.", status=404)
        self.draft_id = draft_id(form_id, submission_id)
        self.draft: Record = world[DRAFTS].get(self.draft_id) or {}
        latest: Record = self.draft or self.submission or {}
        self.typed: Record = latest.get("answers", {})
        #: Whether this is a new claim, of which OSWorld's evaluators are given a copy.
        self.is_claim = form_id == CLAIM_ID and submission_id is None
        if self.is_claim and not latest:
            self.typed = given_draft(world)

    @cached_property
    def sheet(self) -> Sheet:
        return self.judge(self.typed)

    def judge(self, typed: Mapping[str, Any]) -> Sheet:
        return Sheet(self.form, typed, self._world.now, places_taken(self._world, self.form, self.submission_id))

    @property
    def obstacle(self) -> str | None:
        """Why this could not be submitted now, however it were filled in."""
        if self.submission is None:
            return why_not_submit(self._world, self.form)
        return why_not_amend(self._world, self.form, self.submission)

    @property
    def attempt(self) -> int:
        """Which submission, or which revision of one, this will be. Pages carry it, so that a repeat is known."""
        if self.submission is None:
            return len(my_submissions(self._world, self.form.id)) + 1
        return int(self.submission.get("revision", 1)) + 1

    def already_sent(self, attempt: int | None) -> Submission | None:
        """The submission that `attempt` became, if it has been sent."""
        if attempt is None or not 0 < attempt < self.attempt:
            return None
        return self.submission or my_submissions(self._world, self.form.id)[attempt - 1]


def places_taken(world: Reader, form: Form, except_by: str | None = None) -> Taken:
    """Counts the places held by live submissions and by holds."""
    taken: Counter[tuple[str, str | None, str]] = Counter()
    limited = [f for f in form.fields if f.type == "slot" or any(o.capacity is not None for o in f.every_option)]
    for submission in world[SUBMISSIONS].where(form_id=form.id) if limited else ():
        if submission["id"] == except_by or status_of(submission) not in LIVE:
            continue
        for field in limited:
            chosen = submission["answers"].get(field.id)
            under = str(submission["answers"].get(field.depends_on)) if field.depends_on else None
            taken.update((field.id, under, str(value)) for value in (chosen if isinstance(chosen, list) else [chosen]))
    for hold in world[HOLDS].where(form_id=form.id):
        taken[hold["field_id"], hold.get("under"), hold["value"]] += hold.get("count", 1)
    return lambda field_id, under, value: taken[field_id, under, value]
