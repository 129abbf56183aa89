"""The shipped sites' record types say what their seeds and actions write."""

import msgspec
import pytest

from mocksites.kit.installed import installed_sites
from mocksites.sites.forms import records as forms
from mocksites.sites.forms.definition import schema
from mocksites.sites.gitlab.actions.settings import Settings
from mocksites.sites.gitlab.ci.simulation import JobRule
from mocksites.sites.gitlab.resources import KINDS
from mocksites.sites.gitlab.state import JOB_RULES, SETTINGS
from mocksites.sites.mail.state import EMAILS, LABELS
from mocksites.tasks import seeded
from mocksites.world.documents import Document
from mocksites.world.journal import Call
from mocksites.world.library import Library
from mocksites.world.limits import Limits
from mocksites.world.record_faults import faults_in
from mocksites.world.scenario import begin
from mocksites.world.snapshot import Snapshot
from mocksites.world.turn import Turn
from tests.release.promises import ours


@pytest.mark.parametrize("site", ours().values(), ids=lambda site: site.name)
def test_every_table_has_a_type_that_its_seeds_fit(site):
    assert [table for table in (*site.tables.values(), *site.derived.values()) if table.fields is None] == []
    for seed in site.seeds:
        made = seeded(site.name, 0, seed)
        documents = {"data": Document.of(made.data), "hidden": Document.of(made.hidden)}
        for table in site.tables.values():
            records = documents[table.part].records(table).records.values()
            assert [fault[:2] for record in records for fault in faults_in(table, record)] == []


@pytest.mark.parametrize(
    ("struct", "record"),
    [
        (schema.Form, forms.FormDefinition),
        (schema.Page, forms.FormPage),
        (schema.Guide, forms.FormGuide),
        (schema.Field, forms.FormField),
        (schema.Option, forms.FieldOption),
        (schema.Check, forms.FieldCheck),
        (schema.Condition, forms.FormCondition),
        (schema.Rule, forms.DecisionRule),
        (JobRule, JOB_RULES.record),
        (Settings, SETTINGS.record),
        *((kind.fields, kind.table.record) for kind in KINDS.values()),
    ],
)
def test_a_record_type_has_every_key_that_callers_may_give(struct, record):
    """The guard on actions passes over what a caller brought, so it cannot notice these."""
    assert {field.encode_name for field in msgspec.structs.fields(struct)} <= record.__annotations__.keys()


class MailOnly(Library):
    sites, limits = {"mail": installed_sites()["mail"]}, Limits()

    def document(self, name):
        raise KeyError(name)

    blob = recipe = document


def run_in_mail(data, *calls):
    turn = Turn(MailOnly(), Snapshot(), 0.0, None)
    begin(turn, {"sites": {"mail": {"data": data}}}, {})
    return [turn.act(Call(f"mail.{name}", args), "evaluator", "control").result for name, args in calls]


def test_the_guard_notes_a_field_that_is_unknown_missing_or_of_another_type(monkeypatch, record_faults):
    declared = {"properties": {"id": {"type": "string"}, "name": {"type": "integer"}}, "required": ["rank"]}
    monkeypatch.setattr(LABELS, "fields", declared)
    run_in_mail({}, ("create_label", {"name": "Travel", "color": "#fff"}))
    assert record_faults.read().splitlines() == [
        "mail.create_label: labels.rank is missing",
        'mail.create_label: labels.name cannot be "Travel"',
        "mail.create_label: labels.color is not in the record type",
    ]


def test_the_guard_passes_over_what_a_caller_or_a_given_state_brought(record_faults):
    odd = {"id": "e1", "threadId": 7, "from": {"name": "Jon", "email": "jon@tern.example", "title": "Dr"}}
    written = run_in_mail(
        {"emails": [odd]},
        ("reply", {"thread_id": "7", "body": "Yes"}),
        ("deliver", {"from": "ana@tern.example", "priority": 1, "verbatim": True}),
    )
    assert [len(list(faults_in(EMAILS, email))) > 1 for email in written] == [True, True]
    assert record_faults.read() == ""
