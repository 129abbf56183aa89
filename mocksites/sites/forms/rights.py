"""Who may do what with a form or a submission, as things stand."""

from collections.abc import Iterable
from datetime import datetime

from mocksites.kit import Reader, Record, Refusal, parse_time

from .claim_form import CLAIM_ID, claim_form
from .definition import Form, read_form
from .definition.spelling import moment
from .records import Submission
from .state import FORMS, SUBMISSIONS, USER

# The statuses in which a submission keeps its slot or seat.
LIVE = ("submitted", "accepted", "needs_info")


def me(world: Reader) -> dict[str, str]:
    user = world[USER].get()
    return {"name": user.get("name") or "Guest", "email": user.get("email") or "guest@formcraft.example"}


def owns(world: Reader, form: Form) -> bool:
    return form.owner.casefold() == me(world)["email"].casefold()


def find_form(world: Reader, form_id: str) -> Form:
    if form_id == CLAIM_ID and form_id not in world[FORMS]:
        return read_form(claim_form())
    return read_form(world[FORMS].require(form_id, f"There is no form {form_id!r}."))


def visible_form(world: Reader, form_id: str) -> Form:
    """A form that is published, or the user's own."""
    form = find_form(world, form_id)
    if form.status == "draft" and not owns(world, form):
        raise Refusal(f"There is no form {form_id!r}.", status=404)
    return form


def own_form(world: Reader, form_id: str) -> Form:
    form = visible_form(world, form_id)
    if not owns(world, form):
        raise Refusal("Only the form's owner can do this.", status=403)
    return form


def current_form(world: Reader) -> Record | None:
    """The form that OSWorld's routes mean: the one marked `current`, else the first that is published."""
    published = [record for record in world[FORMS] if record.get("status") != "draft"]
    return next((record for record in published if record.get("current")), next(iter(published), None))


def status_of(submission: Record) -> str:
    return str(submission.get("status", "submitted"))


def respondent(world: Reader, submission: Record) -> dict[str, str]:
    """Who sent it. A submission that names nobody is the user's."""
    person = submission.get("respondent")
    return me(world) if person is None else {"name": person.get("name", ""), "email": person.get("email", "")}


def is_mine(world: Reader, submission: Record) -> bool:
    return _is_from(me(world)["email"], submission)


def _is_from(own_email: str, submission: Record) -> bool:
    person = submission.get("respondent")
    return person is None or bool(person.get("email", "").casefold() == own_email.casefold())


def my_submissions(world: Reader, form_id: str | None = None) -> list[Submission]:
    """Oldest first."""
    own_email = me(world)["email"]
    if form_id is None:
        return list(world[SUBMISSIONS].cached(_sent_by, own_email))
    return _sent_by(world[SUBMISSIONS].where(form_id=form_id), own_email)


def _sent_by(submissions: Iterable[Submission], own_email: str) -> list[Submission]:
    return [submission for submission in submissions if _is_from(own_email, submission)]


def my_submission(world: Reader, submission_id: str) -> Submission:
    submission = world[SUBMISSIONS].get(submission_id)
    if submission is None or not is_mine(world, submission):
        raise Refusal(f"You have no submission {submission_id!r}.", status=404)
    return submission


def why_closed(form: Form, now: datetime) -> str | None:
    if form.status == "draft":
        return "This form is not published yet, so it cannot be submitted."
    if form.status == "closed":
        return "This form is no longer accepting responses."
    if form.closes_at is not None and now >= parse_time(form.closes_at):
        return f"This form closed on {moment(form.closes_at)} UTC and is no longer accepting responses."
    return None


def why_not_submit(world: Reader, form: Form) -> str | None:
    if reason := why_closed(form, world.now):
        return reason
    for submission in my_submissions(world, form.id) if form.once else ():
        if status_of(submission) != "withdrawn":
            return f"You can submit this form only once, and you already have ({submission['id']})."
    return None


def _why_settled(submission: Record) -> str | None:
    status = status_of(submission)
    if status == "withdrawn":
        return "This submission has been withdrawn."
    if submission.get("final", status == "accepted"):
        return f"This submission has been {status} and the decision is final."
    return None


def why_not_amend(world: Reader, form: Form, submission: Record) -> str | None:
    # Whoever is asked for more must be able to give it, even after the deadline.
    if status_of(submission) == "needs_info":
        return None
    refusal = None if form.amend else "Submissions to this form cannot be amended."
    return _why_settled(submission) or refusal or why_closed(form, world.now)


def why_not_withdraw(form: Form, submission: Record) -> str | None:
    return _why_settled(submission) or (None if form.withdraw else "Submissions to this form cannot be withdrawn.")
