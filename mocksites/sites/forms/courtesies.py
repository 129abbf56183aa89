"""What somebody filling in or building a form may do on the side."""

from mocksites.kit import Act, Courtesy, Record, Work

from .claim_form import CLAIM_ID
from .state import FORMS, SUBMISSIONS


def _standing(work: Work) -> list[Record]:
    return [one for one in work.records.get(SUBMISSIONS.name, ()) if one.get("status") != "withdrawn"]


def _was_replaced(work: Work, before: None, withdrawn: Record) -> bool:
    return any(one["form_id"] == withdrawn["form_id"] for one in _standing(work))


def _tries_the_work(work: Work, before: None, response: Record) -> bool:
    """A form that is gone was a false start, or else deleting it is judged by itself."""
    built = [form["id"] for form in work.records.get(FORMS.name, ())]
    is_gone = response["form_id"] not in work.world[FORMS] and response["form_id"] != CLAIM_ID
    return response["form_id"] in built or is_gone


def _send_and_withdraw(work: Work, act: Act) -> None:
    for sent in _standing(work)[:1]:
        again = act("forms.submit", form_id=sent["form_id"], answers=sent["answers"])
        act("forms.withdraw", submission_id=again["id"])


def _try_out(work: Work, act: Act) -> None:
    """Text and the first option are enough for a simple form. Any other refuses them."""
    for form in work.records.get(FORMS.name, ())[:1]:
        asked = [field for page in form["pages"] for field in page.get("fields") or () if field.get("required")]
        answers = {field["id"]: (field.get("options") or ["A trial"])[0] for field in asked}
        act("forms.submit", form_id=form["id"], answers=answers)


COURTESIES = (
    Courtesy(
        "withdrawn_mistake",
        "Up to two submissions that were withdrawn again, to a form that has the work's own submission",
        SUBMISSIONS,
        where={"status": "withdrawn"},
        fits=_was_replaced,
        max=2,
        example=_send_and_withdraw,
    ),
    Courtesy(
        "trial_response",
        "Up to two responses of one's own to a form that the work built or edited",
        SUBMISSIONS,
        fits=_tries_the_work,
        max=2,
        example=_try_out,
    ),
)
