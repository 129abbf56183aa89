"""What somebody working in a CRM may do on the side."""

from mocksites.kit import Act, Courtesy, Record, Work
from mocksites.sites.crm.kinds import KINDS, RELATED
from mocksites.sites.crm.state import ACTIVITIES, FILES, POSTS, REPORTS, USER

_WORD = "One post in the feed and comments on one post, once a record has been worked on"


def _worked_on(work: Work) -> list[str]:
    """The records that the work changed or put a file on, and then their accounts."""
    kinds = [KINDS[name] for name in RELATED.targets]
    changed = [(kind, record) for kind in kinds for record in work.records.get(kind.name, ())]
    keys = [record.get(kind.key) for kind, record in changed]
    keys += [file.get("relatedToId") for file in work.records.get(FILES.name, ())]
    keys += [record.get("accountId") for _, record in changed]
    return [str(key) for key in keys if key and any(str(key) in work.world[kind.table] for kind in kinds)]


def _is_on_the_work(work: Work, before: None, after: Record) -> bool:
    return after.get("relatedToId") in _worked_on(work)


def _follows_work(work: Work, before: Record | None, after: Record) -> bool:
    return bool(_worked_on(work))


def _adds_a_note(work: Work, before: Record, after: Record) -> bool:
    old, new = (str(one.get("description") or "").strip() for one in (before, after))
    is_claimed = any(after in records for records in work.claimed.values())
    return is_claimed and old in new and len(new) - len(old) <= 300


def _is_own_reminder(work: Work, before: None, task: Record) -> bool:
    is_own = task.get("assignedToId") == work.world[USER].get().get("userId")
    return is_own and not work.claimed.get(ACTIVITIES.name) and _is_on_the_work(work, before, task)


def _announce(work: Work, act: Act) -> None:
    if _worked_on(work):
        act("crm.post", content="That is seen to.")


def _note(work: Work, act: Act) -> None:
    for key in _worked_on(work)[:1]:
        act("crm.post", content="Brought up to date.", related_to=key)


COURTESIES = (
    Courtesy(
        "note",
        "A post on a record that is being worked on, or on its account",
        POSTS,
        fits=_is_on_the_work,
        max=5,
        example=_note,
    ),
    Courtesy(
        "word_in_the_feed",
        _WORD,
        POSTS,
        fits=lambda work, before, after: not after.get("relatedToId") and _follows_work(work, before, after),
        max=1,
        example=_announce,
    ),
    Courtesy(
        "word_in_the_feed", _WORD, POSTS, op="updated", fields=["comments", "commentCount"], fits=_follows_work, max=1
    ),
    *(
        Courtesy(
            "description",
            "A few lines added to the description of a record that the work changed",
            kind.table,
            op="updated",
            fields=["description"],
            fits=_adds_a_note,
        )
        for kind in KINDS.values()
    ),
    Courtesy(
        "follow_up",
        "One open task for oneself on a record that is being worked on, or on its account",
        ACTIVITIES,
        where={"type": "task", "status": {"not": "Completed"}},
        fits=_is_own_reminder,
        max=1,
    ),
    Courtesy(
        "spare_report",
        "A report that was saved in order to look something up",
        REPORTS,
        max=3,
        example=lambda work, act: act("crm.save_report", name="Scratch", kind="leads", group_by="status"),
    ),
)
