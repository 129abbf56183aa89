"""The control API's answers. The server builds them, the client returns them, and the OpenAPI document shows them."""

from typing import Any, Literal, NotRequired, TypedDict

from mocksites.release.tags import Release as Release


class Problem(TypedDict):
    """Why a request was turned down, and the place in it, if there is one. `unknown` is a name that is not known."""

    detail: str
    path: str
    unknown: NotRequired[str]


class WorldInfo(TypedDict):
    """`urls` opens each site in this world. `start_urls` are the tabs that the agent begins with.

    `closing` tells a text-only agent how to mark its final answer, and `answer_schema` one that can give an object.
    `folder` names the files that the agent starts with.
    """

    id: str
    seq: int
    baseline: int
    release: Release
    urls: dict[str, str]
    start_urls: list[str]
    resume_url: str | None
    instruction: str | None
    closing: str
    answer_schema: dict[str, Any]
    folder: list[str]
    task: str | None
    labels: dict[str, str]
    created_at: str


class WorldPage(TypedDict):
    """Newest first. Pass `next` as `cursor` for the following page."""

    worlds: list[WorldInfo]
    total: int
    next: int | None


class Forks(TypedDict):
    worlds: list[WorldInfo]


class Deleted(TypedDict):
    deleted: int


class State(TypedDict):
    data: dict[str, Any]
    hidden: dict[str, Any]
    seq: int


class Match(TypedDict):
    path: str
    value: Any


class Matches(TypedDict):
    matches: list[Match]


class Write(TypedDict):
    """In the journal, an update holds only the fields that changed."""

    site: str
    table: str
    id: str | int
    op: Literal["created", "updated", "deleted"]
    before: dict[str, Any] | None
    after: dict[str, Any] | None


class Change(Write):
    """One actor's net change to one record, with the whole record before and after."""

    actor: Literal["agent", "event", "evaluator"]
    fields: list[str]
    seq: int


class Changes(TypedDict):
    changes: list[Change]


class JournalEntry(TypedDict):
    seq: int
    parent: int | None
    time: str
    actor: Literal["agent", "event", "evaluator"]
    via: Literal["page", "api", "git", "control"]
    site: str | None
    kind: str
    name: str | None
    args: dict[str, Any]
    changes: list[Write]
    user: NotRequired[str | int]
    result: NotRequired[Any]
    error: NotRequired[str]
    event: NotRequired[str]


class Journal(TypedDict):
    entries: list[JournalEntry]


class Outcome(TypedDict):
    seq: int
    result: Any


class Position(TypedDict):
    seq: int


class EventStatus(TypedDict):
    """`fired` counts good runs. `seq`, `time`, `reason` and `code` are of the latest run, and `due` of the next."""

    id: str
    status: Literal["pending", "fired", "skipped", "failed"]
    actions: list[str]
    fired: int
    due: str | None
    seq: int | None
    time: str | None
    reason: str | None
    code: Literal["called_off", "refused", "crashed"] | None


class Events(TypedDict):
    events: list[EventStatus]


class ClockReading(TypedDict):
    now: str
    mode: Literal["real", "manual"]
    speed: float
    running: bool


class File(TypedDict):
    id: str
    name: str
    filename: str
    url: str
    type: str
    size: int
    digest: str
    site: str
    actor: str
    time: str


class Files(TypedDict):
    files: list[File]


class Message(TypedDict):
    """Something that the user said: the reply to a `question`, or else a remark of their own."""

    seq: int
    time: str
    text: str
    question: str | None


class Messages(TypedDict):
    messages: list[Message]


class News(TypedDict):
    """`happened` says whether anybody but the agent has done anything."""

    seq: int
    happened: bool
    messages: list[Message]


class TableInfo(TypedDict):
    """`fields` is the JSON Schema of a record, if the site declares one."""

    name: str
    path: str
    key: str | None
    shape: Literal["list", "map", "single"]
    hidden: bool
    harmless: bool | list[str] | dict[str, bool | list[str]]
    fields: dict[str, Any] | None


class DerivedInfo(TypedDict):
    """A table that is in no document: only changes and expectations name it."""

    name: str
    fields: dict[str, Any] | None


class ActionInfo(TypedDict):
    """`args` and `result` are JSON Schemas."""

    name: str
    description: str
    agent: bool
    read_only: bool
    irreversible: bool
    args: dict[str, Any]
    result: dict[str, Any] | None


class SiteInfo(TypedDict):
    name: str
    title: str
    aliases: list[str]
    tables: list[TableInfo]
    derived: list[DerivedInfo]
    actions: list[ActionInfo]
    courtesies: dict[str, str]
    seeds: list[str]


class Sites(TypedDict):
    sites: list[SiteInfo]


class TaskInfo(TypedDict):
    """`needs` is what it takes beyond mouse and keyboard. `error` is there for a task whose file has a mistake."""

    id: str
    sites: list[str]
    tags: list[str]
    needs: list[str]
    split: str | None
    difficulty: str | None
    error: NotRequired[str]


class Tasks(TypedDict):
    tasks: list[TaskInfo]


class CheckResult(TypedDict):
    """A branch has `children`, and a leaf `expected` and `found`. The agent's view has only the first four."""

    name: str
    passed: bool
    hint: NotRequired[str]
    children: NotRequired[list["CheckResult"]]
    id: NotRequired[str]
    kind: NotRequired[str]
    score: NotRequired[float]
    weight: NotRequired[float]
    required: NotRequired[bool]
    harm: NotRequired[bool]
    expected: NotRequired[Any]
    found: NotRequired[Any]
    reason: NotRequired[str]


class Collateral(TypedDict):
    """Long values are cut short. For an update, `before` and `after` hold only the unexplained `fields`.

    An irreversible act that left no change has the op `acted`, its `action`, and its arguments as `after`.
    """

    site: str
    table: str | None
    id: str | int | None
    op: Literal["created", "updated", "deleted", "acted"]
    before: Any
    after: Any
    action: NotRequired[str]
    fields: list[str]
    seq: int


class Incident(TypedDict):
    seq: int
    time: str
    site: str | None
    name: str | None
    error: str | None
    event: NotRequired[str]


class Provenance(TypedDict):
    """The releases that made and graded the world, and digests of its scenario, expectations and journal."""

    made_by: dict[str, Any] | None
    graded_by: dict[str, Any]
    task: str | None
    variant: int | None
    seq: int
    scenario: str | None
    expectations: str
    journal: str


class Verdict(TypedDict):
    """The agent's view ends with `checks`."""

    status: Literal["passed", "failed", "pending", "invalid"]
    score: float
    reward: float
    checks: CheckResult
    violations: NotRequired[list[str]]
    completion: NotRequired[float]
    collateral: NotRequired[list[Collateral]]
    tampering: NotRequired[list[Incident]]
    faults: NotRequired[list[Incident]]
    answer_format: NotRequired[Literal["marked", "prose", "unreadable", "missing"]]
    channels: NotRequired[dict[str, int]]
    unfired_events: NotRequired[list[str]]
    provenance: NotRequired[Provenance]


class Step(News):
    """The `verdict` is as of `seq`."""

    verdict: Verdict
