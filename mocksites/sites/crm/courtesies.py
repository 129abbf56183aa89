"""What somebody working in a CRM may do on the side."""

from mocksites.kit import Act, Courtesy, Record, Work
from mocksites.sites.crm.kinds import KINDS, RELATED
from mocksites.sites.crm.state import POSTS, REPORTS


def _worked_on(work: Work) -> list[str]:
    kinds = [KINDS[name] for name in RELATED.targets]
    keys = [(kind, str(record.get(kind.key))) for kind in kinds for record in work.records.get(kind.name, ())]
    return [key for kind, key in keys if key in work.world[kind.table]]


def _is_on_the_work(work: Work, before: None, after: Record) -> bool:
    return after.get("relatedToId") in _worked_on(work)


def _note(work: Work, act: Act) -> None:
    for key in _worked_on(work)[:1]:
        act("crm.post", content="Brought up to date.", related_to=key)


COURTESIES = (
    Courtesy("note", "A post on a record that is being worked on", POSTS, fits=_is_on_the_work, max=5, example=_note),
    Courtesy(
        "spare_report",
        "A report that was saved in order to look something up",
        REPORTS,
        max=3,
        example=lambda work, act: act("crm.save_report", name="Scratch", kind="leads", group_by="status"),
    ),
)
