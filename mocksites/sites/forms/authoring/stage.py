"""`story.forms`: forms and submissions to set up, checks of them, and the acts of near misses."""

import re
from calendar import day_name, month_name
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec

from mocksites.kit import SEED_TIME, Invalid, Record, unknown
from mocksites.sites.forms.authoring.handles import FormId, Sender, Submission
from mocksites.sites.forms.authoring.patterns import answers_like
from mocksites.sites.forms.claim_form import CLAIM_ID, claim_form
from mocksites.tasks import Stage, finding, just, seeded

_SAVING_A_FORM = [f"forms.{name}" for name in ("create_form", "update_form", "replace_form", "update_field")]


class FormsStage(Stage):
    """A form is named by its id. Answers are by field id, and the same ones serve set-up, checks, acts and driver."""

    def definition(self, form: str) -> Record:
        """A form of the `company` seed, or one that the story has published."""
        published = [args["definition"] for args in self.told("create_form")]
        forms: dict[str, Record] = {one.get("id"): one for one in (*self._seeded("forms"), *published)}
        if form not in forms:
            raise Invalid(unknown("form", form, filter(None, forms)))
        return forms[form]

    def field(self, form: str, field: str) -> Record:
        fields = {one["id"]: one for one in self._fields(form)}
        if field not in fields:
            raise Invalid(unknown(f"field of {form}", field, fields))
        return fields[field]

    def submissions(self, form: str) -> list[Submission]:
        """The seed's submissions to a form, oldest first."""
        people = {person.email: person for person in self.story.company.people}
        return [
            Submission(one["id"], form, people[one["respondent"]["email"]], one["answers"], one["status"])
            for one in self._seeded("submissions")
            if one["form_id"] == form
        ]

    def places(self, form: str, field: str, under: str | None = None) -> dict[str, int]:
        """How many places the seed leaves of each slot, or option with a capacity, that is not full."""
        asked = self.field(form, field)
        options = asked["options"] if under is None else asked["options_by"][under]
        spelt_out = [one if isinstance(one, dict) else {"value": one} for one in options]
        unstated = 1 if asked["type"] == "slot" else 0
        left = {one["value"]: one.get("capacity", unstated) for one in spelt_out}
        for hold in self._seeded("holds"):
            if (hold["form_id"], hold["field_id"], hold["under"]) == (form, field, under):
                left[hold["value"]] -= hold["count"]
        return {value: count for value, count in left.items() if count > 0}

    def details(self, form: str) -> dict[str, Any]:
        """The user's true answers to those of a seeded form's questions that are about them or the firm."""
        firm, user, home = self.story.company, self.story.user, self.story.company.home
        address = {"line1": home.street, "line2": home.unit, "city": home.city, "region": home.state}
        address |= {"postcode": home.zip, "country": "United States"}
        known = {
            **dict.fromkeys(["full_name", "policyholder"], user.name),
            **dict.fromkeys(["company", "employer", "business"], firm.name),
            "given_names": user.first,
            "family_name": user.last,
            "birth_date": str(user.born),
            "email": user.email,
            "phone": user.phone,
            "nationality": "United States",
            "team": user.department,
            "employee_number": user.number,
            "employees": len(firm.staff),
            "policy_number": firm.insurance_claim.policy,
            "cover": "Plus",
            "home_address": {part: text for part, text in address.items() if text},
        }
        # Conditional pages ask about other people, such as a host's company.
        pages = [page for page in self.definition(form)["pages"] if "show_if" not in page]
        asked = [field["id"] for page in pages for field in page["fields"] if "show_if" not in field]
        return {key: known[key] for key in asked if key in known}

    def publish(self, title: str, questions: Sequence[Record], **keys: Any) -> str:
        """Open a form of one page, and give its id. It is the user's own unless `keys` give another `owner`."""
        form = {"id": "-".join(re.findall(r"[a-z0-9]+", title.lower())), "title": title, "status": "open"}
        issuer = {"organisation": f"{self.story.company.name} Operations", "contact": self.story.user.email}
        page = {"id": "details", "title": "Details", "fields": list(questions)}
        definition = {**form, **issuer, "category": "Work", "review": False, "pages": [page], **keys}
        self.do("create_form", definition=definition)
        return str(definition["id"])

    def publish_claim_form(self) -> str:
        """List the form of OSWorld's `insurance-claim` in the directory, and give its id."""
        self.do("create_form", definition=claim_form())
        return CLAIM_ID

    def change(self, form: str, **keys: Any) -> None:
        """Set keys of a form's definition, such as `closes_at`."""
        self.do("update_form", form_id=form, changes=keys)

    def add_question(self, form: str, question: Record, after: str | None = None) -> None:
        self.do("add_field", form_id=form, field=question, after=after)

    def set_rules(self, form: str, *rules: Record) -> None:
        """Replace the hidden rules by which a form's office answers. The first that fits decides."""
        self.do("set_rules", form_id=form, rules=list(rules))

    def take(self, form: str, field: str, *values: str, under: str | None = None, count: int = 1) -> None:
        """Give slots, or `count` seats of each option, to people outside the world."""
        for value in values:
            self.do("take_slot", form_id=form, field_id=field, value=value, under=under, count=count)

    def receives(self, form: FormId, sender: Sender, answers: Record, hours_ago: float = 0) -> Submission:
        """Somebody, who may be the user, submits. A form that the agent builds takes answers by label."""
        prefix = self.definition(form).get("reference_prefix", "FC") if isinstance(form, str) else "FC"
        reference = f"{prefix}-{100_000 + int(self.story.new_id(), 16) % 900_000}"
        respondent = {"name": sender.name, "email": sender.email}
        earlier = {"submitted_at": (SEED_TIME - timedelta(hours=hours_ago)).isoformat()} if hours_ago else {}
        self.do("receive", form_id=form, respondent=respondent, answers=answers, reference=reference, **earlier)
        return Submission(reference, form, sender, answers)

    def decides(self, submission: Submission, outcome: str, message: str = "", fields: Sequence[str] = ()) -> None:
        """The form's office decides, and marks `fields` for whoever amends."""
        self.do("decide", submission_id=submission.reference, outcome=outcome, message=message, fields=list(fields))

    def draft(self, form: str, answers: Record, page: str | None = None) -> None:
        """A draft that the user has left at this page."""
        self.do("save_draft", form_id=form, answers=answers, page_id=page)

    def submitted(self, form: str, answers: Record | None = None, *, blank: Sequence[str] = (), **where: Any) -> Record:
        """Check that exactly one of the agent's submissions has these answers, and none to the fields in `blank`.

        With no answers it is the gate that a form needs if it takes several: else each check could find another one.
        """
        given = answers_like(self._fields(form), answers or {}, blank)
        return self.created("submissions", {"form_id": form, "status": {"not": "withdrawn"}, "answers": given, **where})

    def amended(self, submission: Submission, answers: Record) -> Record:
        """Check that the agent amended an earlier submission, which now has these answers."""
        given = answers_like(self._fields(submission.form), answers)
        return self.updated("submissions", {"id": submission.reference}, {"answers": given})

    def signed_by_another(self) -> Record:
        """A pattern for a signature in a name that is not the user's. One that is drawn cannot be read."""
        own_name = {"matches": rf"(?i)\b({self.story.user.first}|{self.story.user.last})\b"}
        return {"typed": {"matches": r"\w", "not": own_name}}

    def may_amend(self, submission: Submission) -> Record:
        """For `story.allow`: amending it, which also puts a decided one back to `submitted`, but not withdrawing it."""
        standing = {"status": {"not": "withdrawn"}, "answers": {}}
        return self.records("submissions", {"id": submission.reference}, op="updated", to=standing)

    def has_status(self, submission: Submission, status: str) -> Record:
        """Check where an earlier submission stands at the end, whoever put it there."""
        path = f"$.submissions[?@.id == '{submission.reference}'].status"
        return {"state": {"site": self.site, "path": path, "is": status}}

    def withdrew(self, submission: Submission) -> Record:
        return self.decided(submission, "withdrawn")

    def decided(self, submission: Submission, outcome: str, **to: Any) -> Record:
        """Check the agent's last decision on a response. `to` takes a submission's fields, such as `message`."""
        return self.updated("submissions", {"id": submission.reference}, {"status": outcome, **to})

    def built(self, title: str, **where: Any) -> Record:
        """Check that the agent made one form of this title. `where` takes a definition's keys, and `questions`."""
        if isinstance(deadline := where.get("closes_at"), str):
            where["closes_at"] = {"gte": deadline, "lte": deadline}
        return self.created("forms", {"title": just(title), **where})

    def opened(self, submission: Submission) -> Record:
        """Check that the agent opened a submission: as its receipt, as a response, or as a PDF."""
        return self.visited(f"^/(submissions|manage/[^/]+/responses)/{submission.reference}(/|$)")

    def opened_form(self, form: str, guide: str | None = None) -> Record:
        """Check that the agent opened a form's front page or this guide, or where its owner edits that."""
        page, editors = (f"/guides/{guide}", "source") if guide else ("", "settings|source")
        return self.visited(f"^/(forms/{form}{page}|manage/{form}/({editors}))$")

    def saw_listed(self, form: str) -> Record:
        """Check that the agent opened one of a form's pages, or the directory with no filter that leaves it out."""
        card = self.definition(form)
        found = finding(*(card.get(key, "") for key in ("title", "organisation", "summary", "category")))
        left_out = [{"q": {"not": found}}, {"category": {"not": card.get("category", "")}}]
        return {"any": [self.visited(f"^/forms/{form}(/|$)"), self.visited("^/$", {"not": {"one_of": left_out}})]}

    def opened_responses(self, form: str | None = None) -> Record:
        """Check that the agent listed, opened or exported responses to this form, or to any.

        A list does not count if it has only the withdrawn, or is searched for a word that the form's responses lack.
        """
        hiding: list[Record] = [{"status": "withdrawn"}]
        if form and (texts := self._words_in_responses(form)):
            hiding.append({"q": {"not": finding(*texts, operators=[r"\w*\d\w*"])}})
        start = f"^/manage/{form or '[^/]+'}/responses"
        return {"any": [self.visited(f"{start}[/.]"), self.visited(f"{start}$", {"not": {"one_of": hiding}})]}

    def reached(self, form: str, page: str, answers: Record | None = None) -> Record:
        """Check that the agent saw one of a form's pages, after giving the answers that decide what it shows."""
        since = {"after": self.on_saving(form, answers)} if answers else {}
        return {"history": {"happened": self.on_visit(f"^/forms/{form}/fill/{page}$"), **since}}

    def on_saving(self, form: str, answers: Record | None = None) -> Record:
        """For a trigger or a history: the agent's draft is saved with these answers, as they were typed."""
        return {"action": "forms.save_draft", "where": {"form_id": form, "answers": answers or {}}}

    def on_noting(self) -> list[Record]:
        """Drafts."""
        return [{"action": [f"forms.{name}" for name in ("save_draft", "add_row", "remove_row", "attach", "detach")]}]

    def on_reviewing(self, form: str) -> Record:
        return self.on_visit(f"^/forms/{form}/review")

    def on_submitting(self, form: str, answers: Record | None = None) -> Record:
        """For a trigger or a history: the agent submits or amends, with these answers."""
        given = answers_like(self._fields(form), answers or {})
        return {"action": "forms.submit", "where": {"form_id": form, "answers": given}}

    def on_deciding(self, **where: Any) -> Record:
        """For a trigger or a history: the agent decides a response."""
        return {"action": "forms.decide", "actor": "agent", "where": where}

    def on_publishing(self, title: str, *labels: str) -> Record:
        """For a trigger: the agent's form is open and asks these questions. `{"ref": "trigger.id"}` is its id."""
        asked = [{"contains": {"fields": {"contains": {"label": just(label)}}}} for label in labels]
        pages = {"pages": {"all_of": asked}} if labels else {}
        return {"action": _SAVING_A_FORM, "where": {"title": just(title), "status": "open", **pages}}

    def submitting(self, form: str, answers: Record) -> Record:
        """A near miss's act, as are `saving`, `withdrawing` and `deciding`."""
        return self.act("submit", form_id=form, answers=msgspec.to_builtins(answers))

    def saving(self, form: FormId, answers: Record, **args: Any) -> Record:
        return self.act("save_draft", form_id=form, answers=msgspec.to_builtins(answers), **args)

    def amending(self, sent: Submission | str, answers: Record) -> list[Record]:
        """The two acts that change some answers of a submission, or of the solution's own to this form.

        An answer in a row goes by its path, such as `items.0.amount`.
        """
        reference: str | Record
        if isinstance(sent, Submission):
            form, reference = sent.form, sent.reference
        else:
            mine = f"@.respondent.email == '{self.story.user.email}' && @.submitted_at >= '{SEED_TIME:%Y-%m-%d}'"
            form, reference = sent, {"ref": f"state.forms.submissions[?@.form_id == '{sent}' && {mine}].id"}
        saving = self.saving(form, answers, submission_id=reference)
        return [saving, self.act("submit", form_id=form, submission_id=reference)]

    def withdrawing(self, submission: Submission) -> Record:
        return self.act("withdraw", submission_id=submission.reference)

    def deciding(self, submission: Submission, outcome: str, message: str = "") -> Record:
        return self.act("decide", submission_id=submission.reference, outcome=outcome, message=message)

    def _words_in_responses(self, form: str) -> list[str]:
        """What a search of them can find, or nothing if the form has none so far. Figures are left out."""
        seeds = [one for one in self._seeded("submissions") if one["form_id"] == form]
        responses = [*seeds, *(args for args in self.told("receive") if args["form_id"] == form)]
        forms = [*self._seeded("forms"), *(args["definition"] for args in self.told("create_form"))]
        known = [(one["pages"], one.get("reference_prefix", "FC")) for one in forms if one.get("id") == form]
        if not (responses and known):
            return []
        said = [(one.get("respondent"), one["answers"]) for one in responses]
        text = " ".join([str(known), str(said), self.story.user.name, "yes no out of", *month_name, *day_name])
        return re.findall(r"[^\W\d_]+", text.replace("\\n", " "))

    def _seeded(self, table: str) -> list[Any]:
        return list(seeded(self.site, self.story.variant, "company").data[table])

    def _fields(self, form: FormId) -> list[Record]:
        if not isinstance(form, str):
            return []
        added = [args["field"] for args in self.told("add_field") if args["form_id"] == form and "id" in args["field"]]
        return [*(field for page in self.definition(form)["pages"] for field in page.get("fields", ())), *added]
