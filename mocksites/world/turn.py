"""One request's work on a world: the entries that it adds, worked out before anything is stored."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from mocksites.world import disturbances, events, user
from mocksites.world.clock import END_OF_TIME, format_time
from mocksites.world.errors import Forbidden, Invalid, Outage, Refusal, WorldError
from mocksites.world.handles import Writer
from mocksites.world.journal import Actor, Call, Effects, Entry, Event, Job, Kind, Via
from mocksites.world.library import Library, Staging
from mocksites.world.record_faults import note_faults
from mocksites.world.references import follow, follow_setup, split, split_baseline, substitute
from mocksites.world.snapshot import Snapshot
from mocksites.world.values import Record, freeze

log = logging.getLogger("mocksites")
_NO_EFFECTS = Effects()


class Outcome(NamedTuple):
    seq: int
    result: Any


class TurnIsFull(Exception):
    """More is due than one turn may take. What it has is good: store that, and go on in another."""


class Turn:
    """Builds entries on a world's head. It touches nothing else, so a turn that loses a race is simply made again.

    `wall` is the host's time, and `recall` gives the world as of an earlier seq. Once it has `room` entries it starts
    no further job. `advanced` is how far earlier turns have got with the same `advance`.
    """

    def __init__(
        self,
        library: Library,
        head: Snapshot,
        wall: float,
        recall: Callable[[int], Snapshot],
        room: float = math.inf,
        advanced: timedelta = timedelta(),
    ) -> None:
        self.library = Staging(library)
        self.head = head
        self.wall = wall
        self.steps: list[tuple[Entry, Snapshot]] = []
        self.advanced = advanced
        self.is_full = False
        self._recall = recall
        self._room = room

    @property
    def now(self) -> datetime:
        return self.head.now(self.wall)

    def at(self, seq: int) -> Snapshot:
        position = seq - self.steps[0][0].seq if self.steps else -1
        return self.steps[position][1] if 0 <= position < len(self.steps) else self._recall(seq)

    def entry(
        self, kind: Kind, actor: Actor, via: Via, site: str | None = None, name: str | None = None, **fields: Any
    ) -> Entry:
        """The next entry, to be filled in and then given to `append`."""
        return Entry(self.head.seq + 1, self.head.seq or None, self.now, actor, via, kind, site, name, **fields)

    def append(self, entry: Entry, parent: Snapshot | None = None) -> Entry:
        parent = parent or self.head
        if entry.actor != "event" and entry.kind not in ("reset", "fork"):
            self.library.limits.enforce("journal_entries", entry.seq, "This world's journal has too many entries")
        effects = entry.effects or Effects()
        self._follow_baseline(entry, parent, effects)
        if parent.watching and entry.kind in ("action", "visit", "disturbance"):
            events.set_off(entry, parent, effects, self._look_up)
        entry.effects = None if effects == _NO_EFFECTS else effects
        self.head = parent.after(entry, self.library)
        self.steps.append((entry, self.head))
        return entry

    def _follow_baseline(self, entry: Entry, parent: Snapshot, effects: Effects) -> None:
        facts = parent.facts
        if entry.actor == "agent":
            if not facts.get("started"):
                effects.facts |= {"started": True, "baseline": facts["prepared"]}
            if facts.get("resume"):
                effects.facts["resume"] = False
            if parent.clock.waiting:
                effects.clock = parent.clock.set(entry.time, self.wall)
        elif not facts.get("started"):
            if entry.kind == "setup":
                effects.facts |= {"baseline": entry.seq, "prepared": entry.seq}
            elif entry.kind == "action" and entry.actor == "evaluator":
                # Part of the set-up only once the agent arrives: until then `changes` shows it and `reset` undoes it.
                effects.facts["prepared"] = entry.seq
            elif entry.kind in ("reset", "fork"):
                effects.facts["baseline"] = facts["prepared"]

    def act(self, call: Call, actor: Actor, via: Via, kind: Kind = "action") -> Outcome:
        """Run an action. A `Refusal` is journalled before it is raised, and so must be stored as well."""
        site, action = self.library.action(call.action)
        if actor == "agent" and not action.agent:
            raise Forbidden(f"{call.action} is not for the agent.", "actor")
        entry = self.entry(kind, actor, via, site.name if site else None, call.action, args=call.args, user=call.user)
        try:
            result = self._run(call, entry)
        except Refusal as refusal:
            if not action.read_only:
                entry.kind, entry.error = "refusal", refusal.message
                self.append(entry)
            raise
        if action.read_only:
            return Outcome(self.head.seq, result)
        # Only now, so that a call which the site itself turns down does not use a rule up.
        if actor == "agent" and (rule := disturbances.for_call(self.head, "rule", call)):
            refused = self.entry("refusal", actor, via, entry.site, call.action, args=call.args, user=call.user)
            refused.error, refused.event = rule["message"], rule["id"]
            disturbances.spend(rule, self.head, refused)
            self.append(refused)
            raise Refusal(rule["message"], status=rule["status"])
        return Outcome(self.append(entry).seq, result)

    def meet(self, disturbance: Record, site: str, via: Via, **details: Any) -> None:
        """Journal that the agent ran into an active fault, or answered an overlay."""
        entry = self.entry("disturbance", "agent", via, site)
        disturbances.describe(disturbance, entry, **details)
        disturbances.spend(disturbance, self.head, entry)
        self.append(entry)

    def _run(self, call: Call, entry: Entry) -> Any:
        site, action = self.library.action(call.action)
        if site is None:
            return user.run(call.action, call.args, self.head.facts, entry)
        world = Writer(self.library, self.head, site, entry.time, entry.actor, call.user)
        result = action(world, **action.bind(call.args))
        if action.read_only and world._changes:
            raise RuntimeError(f"{call.action} is declared read-only, but wrote to {world._changes[0].table}.")
        note_faults(self.library, self.head, site, action, call.args, world._changes)
        entry.result, entry.changes, entry.effects = freeze(result), world._changes, world._effects
        return result

    def add_file(self, site: str, name: str, content: bytes, type: str | None, actor: Actor, via: Via) -> Record:
        world = Writer(self.library, self.head, self.library.site(site), self.now, actor, None)
        record = world.files.add(name, content, type)
        kind: Kind = "upload" if actor == "agent" else "setup"
        fields = {"args": {"name": record["name"]}, "result": record, "effects": world._effects}
        self.append(self.entry(kind, actor, via, site, "upload", **fields))
        return record

    def visit(self, site: str, path: str, query: str, via: Via, *, is_download: bool = False) -> bool:
        """Journal a read by the agent. False for the opening of a fork's `resume_url`, which only starts the clock."""
        is_page = via == "page" and not is_download
        address = f"{path}?{query}" if query else path
        url = {"site": site, "address": address}
        if is_page and self.head.facts.get("resume") and self.head.facts.get("url") == url:
            self.append(self.entry("clock", "agent", via, site, "resume"))
            return False
        effects = Effects(facts={"url": url}) if is_page else None
        self.append(
            self.entry("visit", "agent", via, site, address, args={"path": path, "query": query}, effects=effects)
        )
        return True

    def advance(self, seconds: float) -> None:
        """Move the clock on, firing what falls due on the way."""
        start = self.now - self.advanced
        target = start + timedelta(seconds=seconds)
        if target >= END_OF_TIME:
            raise Invalid(f"The clock cannot reach {format_time(END_OF_TIME)}.", "advance")
        try:
            self.catch_up(target)
        finally:
            self.advanced = self.now - start
        clock = self.head.clock
        entry = self.entry("clock", "evaluator", "control", name="advance", args={"seconds": seconds})
        entry.time = target
        entry.effects = Effects({"pulse": entry.seq}, clock.set(target, None if clock.since is None else self.wall))
        self.append(entry)

    def reset(self, to: Snapshot) -> Entry:
        entry = self.entry("reset", "evaluator", "control", name="reset", args={"to": to.seq})
        entry.parent, entry.time = to.seq, to.time
        entry.effects = Effects({"pulse": entry.seq}, to.clock.set(to.time, None))
        return self.append(entry, to)

    def fork(self, time: datetime) -> Entry:
        """The first entry of a world that branches off at the head."""
        entry = self.entry("fork", "evaluator", "control", name="fork", args={"at": self.head.seq})
        entry.time = time
        entry.effects = Effects({"resume": True}, self.head.clock.set(time, None))
        return self.append(entry)

    def pause(self, name: str) -> None:
        """Stop a running clock where the journal left it, until the agent's next request."""
        if self.head.clock.since is not None:
            entry = self.entry("clock", "evaluator", "control", name=name)
            entry.time = self.head.time
            entry.effects = Effects(clock=self.head.clock.set(entry.time, None))
            self.append(entry)

    def catch_up(self, until: datetime | None = None) -> None:
        """Run what is due, by due time and then in the order of scheduling."""
        if self.head.queue.first is None:
            return
        until = until or self.now
        limits = self.library.limits
        # Events may pass the journal's limit, or an agent could silence them by filling it.
        while (job := self.head.queue.first) and job.due <= until:
            if self.head.seq >= limits.journal_entries + limits.events:
                return
            if len(self.steps) >= self._room:
                self.is_full = True
                raise TurnIsFull
            if job.call:
                self._append_job(job, self._attempt(job, job.call, None))
            else:
                self._run_event(job, self.head.events[job.event or ""])

    def _run_event(self, job: Job, event: Event) -> None:
        if other := events.blocked_by(event, job, self.head):
            entry = self._job_entry(job, "skip", None, event)
            entry.error = f"The event {other!r} has fired."
        elif not event.calls:
            entry = self._job_entry(job, "disturbance", None, event)
            disturbances.start(event.id, self.head, entry)
        else:
            for position, call in enumerate(event.calls, start=1):
                entry = self._attempt(job, call, event)
                if entry.kind != "action" or position == len(event.calls):
                    break
                self.append(entry)
        entry.effects = entry.effects or Effects()
        events.conclude(event, job, entry, self.head, entry.effects)
        self._append_job(job, entry)

    def _job_entry(self, job: Job, kind: Kind, call: Call | None, event: Event | None) -> Entry:
        entry = self.entry(kind, "event", "control", event=event.id if event else None)
        entry.time = max(job.due, self.head.time)
        if call:
            entry.site = None if call.action in user.ACTIONS else call.action.partition(".")[0]
            entry.name = call.action
            entry.args, entry.user = call.args, call.user
        return entry

    def _append_job(self, job: Job, entry: Entry) -> None:
        entry.effects = entry.effects or Effects()
        entry.effects.dequeue.append(job.order)
        self.append(entry)

    def _attempt(self, job: Job, call: Call, event: Event | None) -> Entry:
        entry = self._job_entry(job, "action", call, event)
        try:
            if event and not event.literal:
                entry.args = substitute(call.args, lambda reference: self._look_up(reference, job))
            self._run(Call(call.action, entry.args, call.user), entry)
        except WorldError as error:
            # Arguments taken from a trigger are the agent's doing, so their faults are no crash.
            entry.kind, entry.error = "refusal", str(error)
        except Outage:
            raise
        except Exception as error:
            log.exception("The event %s crashed in %s", entry.event or "(a follow-up)", call.action)
            entry.kind, entry.error = "error", f"{type(error).__name__}: {error}"
        return entry

    def _look_up(self, reference: str, job: Job | None = None) -> Any:
        root, rest = split(reference)
        if root == "baseline":
            site, rest = split_baseline(rest, self.head.sites)
            return follow(self.at(self.head.baseline).document(self.library, site), rest, reference)
        if root == "setup":
            return follow_setup(self.head.facts.get("setup", {}), reference)
        assert job is not None
        if root == "repeat":
            return self.head.progress_of(job.event or "").runs + (rest != ".index")
        return follow(job.trigger, rest, reference)
