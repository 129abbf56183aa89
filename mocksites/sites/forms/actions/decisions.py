"""What becomes of a submission: decided by the form's owner, or by a rule in hidden state after its delay."""

from typing import Any

from mocksites.kit import Invalid, Record, Refusal, Writer, action, format_time

from ..answers import Sheet
from ..definition import Form, Outcome, read_rule
from ..definition.conditions import holds
from ..definition.references import at
from ..filling import places_taken
from ..letters import write_to_respondent
from ..records import DecisionRule, Submission
from ..rights import LIVE, find_form, own_form, status_of
from ..state import RULES, SUBMISSIONS
from .payouts import schedule_payout


def managed_form(world: Writer, form_id: str) -> Form:
    """A form that the caller may change: the agent only its own, events and evaluators any."""
    return own_form(world, form_id) if world.actor == "agent" else find_form(world, form_id)


@action(irreversible=True)
def decide(
    world: Writer,
    submission_id: str,
    outcome: Outcome,
    message: str = "",
    fields: list[str] | None = None,
    final: bool | None = None,
) -> Submission:
    """Accept or reject a submission, or ask for more. `fields` are the ids that `message` is shown beside.

    A `final` decision ends amending and withdrawing; by default only acceptance is final.
    """
    submission = world[SUBMISSIONS].require(submission_id, f"There is no submission {submission_id!r}.")
    form = managed_form(world, submission["form_id"])
    if status_of(submission) == "withdrawn":
        raise Refusal("This submission has been withdrawn.", status=409)
    if outcome == "needs_info" and not message.strip():
        raise Refusal("Say what information you need.", status=422, fields={"message": "Say what you need."})
    if outcome in LIVE and status_of(submission) not in LIVE:
        _refuse_if_full(world, form, submission)
    final = outcome == "accepted" if final is None else final and outcome != "needs_info"
    submission = move_to(world, submission, outcome, message.strip(), fields=fields or [], final=final)
    world.note("Forms: submission decided")
    write_to_respondent(world, form, submission)
    if outcome == "accepted":
        schedule_payout(world, submission)
    return submission


@action(agent=False)
def set_rules(world: Writer, form_id: str, rules: list[dict[str, Any]]) -> list[DecisionRule]:
    """Replace a form's hidden rules, checking them against its fields. They apply to later submissions."""
    form = find_form(world, form_id)
    for key, old in list(world[RULES].items()):
        if old["form_id"] == form_id:
            world[RULES].delete(key)
    added = []
    for index, rule in enumerate(rules):
        record = {"id": f"{form_id}-{index + 1}", **rule, "form_id": form_id}
        with at(f"rules[{index}]"):
            read_rule(record, form)
        added.append(world[RULES].add(record))
    return added


@action(agent=False)
def apply_rule(world: Writer, submission_id: str, revision: int, rule: dict[str, Any]) -> Submission:
    """Give a rule's decision, unless the submission was amended, withdrawn or decided while it waited."""
    submission = world[SUBMISSIONS].require(submission_id)
    if status_of(submission) != "submitted" or submission.get("revision", 1) != revision:
        raise Refusal(f"{submission_id} has changed since this decision was scheduled.", status=409)
    try:
        found = read_rule(rule, find_form(world, submission["form_id"]))
    except Invalid as fault:
        raise Refusal(f"The rule {rule.get('id', '')!r} does not fit its form. {fault}", status=422) from None
    return decide(world, submission_id, found.outcome, found.message, found.fields, found.final)


def schedule_decision(world: Writer, form: Form, submission: Record, sheet: Sheet) -> None:
    """Queue the decision of the first rule that fits, if any does."""
    for record in world[RULES].where(form_id=form.id):
        try:
            rule = read_rule(record, form)
            if rule.when is not None and not holds(rule.when, sheet.scope):
                continue
            delay = rule.after
        except Invalid:
            # The agent must not hear of it, but a task's author must: apply_rule puts the fault in the journal.
            delay = 0
        args = {"submission_id": submission["id"], "revision": submission["revision"], "rule": record}
        world.schedule("forms.apply_rule", args, after=delay)
        return


def move_to(world: Writer, submission: Record, status: str, message: str = "", **changes: Any) -> Submission:
    now = format_time(world.now)
    history = [*submission.get("history", ()), {"time": now, "status": status, "message": message}]
    changes = {"fields": [], "final": False, **changes}
    return world[SUBMISSIONS].update(
        submission["id"], status=status, message=message, updated_at=now, history=history, **changes
    )


def _refuse_if_full(world: Writer, form: Form, submission: Record) -> None:
    """A rejected submission gave up its places, and someone else may have them now."""
    sheet = Sheet(form, submission["answers"], world.now, places_taken(world, form, submission["id"]))
    for entry in sheet.entries():
        if entry.lost:
            raise Refusal(f"The place chosen under “{entry.field.label}” is no longer free.", status=409)
