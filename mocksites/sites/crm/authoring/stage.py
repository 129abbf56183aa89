"""`story.crm`: records to set up, colleagues' edits, checks of the agent's work, and the acts of near misses."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from mocksites.kit import SEED_TIME, Attachment, Record, format_time, matches
from mocksites.sites.crm.authoring import strangers
from mocksites.sites.crm.authoring.handles import Entry, Shown
from mocksites.sites.crm.authoring.looks import EDITS, Looks
from mocksites.sites.crm.duplicates import plain
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.wording import STAGES
from mocksites.tasks import Person


class CrmStage(Looks):
    """Fields go by their stored names, or as `owner`, `account`, `contact`, `reports_to` and `on`.

    A person or an `Entry` stands for its id, and a `date` or a `datetime` for its text.
    """

    def _ago(self, hours: float) -> str:
        return format_time(SEED_TIME - timedelta(hours=hours))

    def _on(self, entry: Entry | None) -> dict[str, str]:
        return {"relatedToType": KINDS[entry.kind].noun, "relatedToId": entry.id} if entry else {}

    # What is there

    def find(self, kind: str, **where: Any) -> list[Entry]:
        """The records that fit these patterns, in the seed and among those that have been set up."""
        pattern = self._scene.stored(kind, where)
        return [one for one in self._scene.entries(kind) if matches(pattern, dict(one.record))]

    def user_id(self, person: Person) -> str:
        return str(self._scene.value(person))

    def offerings(self) -> list[str]:
        """What the firm sells, as its deals' names have it."""
        return sorted({one["name"].partition(" - ")[2] for one in self._scene.seed["opportunities"]} - {""})

    def stranger(self, company: str = "") -> dict[str, Any]:
        """The fields of a lead who is not in the CRM, at a firm of the trade's kind that is not either."""
        like, first = self.story.pick(self._scene.seed["leads"][:-1]), self.story.pick(strangers.FIRST_NAMES)
        company, last = (
            company or f"{self._scene.stems.pop()} {like['company'].partition(' ')[2]}",
            self._scene.last_names.pop(),
        )
        website = f"{plain(company)}.example"
        person = {
            "firstName": first,
            "lastName": last,
            "email": f"{first}.{last}@{website}".lower(),
            "title": like["title"],
        }
        place = {name: like[name] for name in ("industry", "city", "state")}
        phone = f"{like['phone'][:-2]}{self.story.between(10, 99)}"
        return {**person, "phone": phone, "company": company, "website": website, **place}

    # Set-up

    def _put(self, kind: str, days_ago: float | None = None, **fields: Any) -> Entry:
        """Put a record there as it is given. It is the user's, and from some weeks ago, unless that is said."""
        of, when = KINDS[kind], self._ago(24 * days_ago if days_ago is not None else self.story.between(300, 2000))
        record = {of.key: f"{of.noun}_{self.story.new_id()}", of.owner.name: self.user_id(self.story.user)}
        record |= {name: when for name in ("createdDate", "modifiedDate") if name in of.fields}
        record |= self._scene.stored(kind, fields) | self._on(fields.get("on"))
        self.do("put", table=kind, record=record)
        whole = {field.name: field.default or field.blank for field in of.editable} | record
        self._scene.added[record[of.key]] = entry = Entry(kind, record[of.key], whole)
        return entry

    def lead(self, **fields: Any) -> Entry:
        usual: dict[str, Any] = {"source": "Website", "employees": self.story.between(5, 200)}
        return self._put("leads", **self.stranger(fields.get("company", "")) | usual | fields)

    def account(self, name: str = "", **fields: Any) -> Entry:
        firm = self.stranger(name)
        usual: dict[str, Any] = {
            "name": firm["company"],
            "type": "Customer",
            "billingCity": firm["city"],
            "billingState": firm["state"],
        }
        usual |= {name: firm[name] for name in ("industry", "website", "phone")}
        usual["days_ago"] = self.story.between(200, 600)
        return self._put("accounts", **usual | fields)

    def contact(self, account: Entry, **fields: Any) -> Entry:
        person = self.stranger(account.name)
        usual: dict[str, Any] = {name: person[name] for name in ("firstName", "lastName", "title", "email")}
        usual["phone"] = account["phone"][:-2] + person["phone"][-2:]
        usual |= {"account": account}
        return self._put("contacts", **usual | fields)

    def namesake(self, contact: Entry, account: Entry, **fields: Any) -> Entry:
        """Another contact of that name, whose address differs only by the firm."""
        alike = {name: contact[name] for name in ("firstName", "lastName")}
        alike["email"] = f"{contact['email'].partition('@')[0]}@{account['website']}"
        return self.contact(account, **alike | fields)

    def deal(self, account: Entry, what: str = "", **fields: Any) -> Entry:
        """An opportunity, named after the account and `what` is sold."""
        stage, close = fields.get("stage", "Proposal"), SEED_TIME.date() + timedelta(7 * self.story.between(3, 12) + 4)
        usual: dict[str, Any] = {
            "name": f"{account} - {what or self.story.pick(self.offerings())}",
            "account": account,
            "stage": stage,
        }
        usual |= {"probability": STAGES[stage], "amount": self.story.between(4_000, 40_000, 100), "closeDate": close}
        usual |= {"type": "Existing Business"}
        return self._put("opportunities", **usual | fields)

    def case(self, account: Entry, **fields: Any) -> Entry:
        """With one of the trade's usual troubles, unless it is given a subject."""
        like, number = self.story.pick(self._scene.seed["cases"]), len(self._scene.entries("cases")) + 1
        usual: dict[str, Any] = {
            "subject": like["subject"],
            "description": like["description"],
            "origin": like["origin"],
        }
        usual |= {"caseNumber": f"CASE-{number:04}", "account": account}
        return self._put("cases", **usual | fields)

    def activity(self, on: Entry, subject: str, **fields: Any) -> Entry:
        return self._put("activities", on=on, subject=subject, **fields)

    def sets(self, entry: Entry, **fields: Any) -> Entry:
        """Give a record other fields, with no rules and no history. `lockReason` locks it."""
        stored = self._scene.stored(entry.kind, fields)
        self.do("put", table=entry.kind, record={KINDS[entry.kind].key: entry.id, **stored})
        self._scene.added[entry.id] = changed = Entry(entry.kind, entry.id, {**entry.record, **stored})
        return changed

    def edits(self, person: Person, entry: Entry, **fields: Any) -> None:
        """A colleague edits a record now, as its history will say."""
        self.do(
            "edit", by=self.user_id(person), kind=entry.kind, id=entry.id, fields=self._scene.stored(entry.kind, fields)
        )

    def edited(self, person: Person, entry: Entry, hours_ago: float, **fields: Any) -> Entry:
        """The same, some time before the start. Tell a record's changes from the earliest on."""
        for name, value in self._scene.stored(entry.kind, fields).items():
            line = {"recordId": entry.id, "field": name, "before": entry[name], "after": value}
            self.do(
                "put",
                table="fieldHistory",
                record={**line, "userId": self.user_id(person), "date": self._ago(hours_ago)},
            )
        stamp = {"modifiedDate": self._ago(hours_ago)} if "modifiedDate" in entry.record else {}
        return self.sets(entry, **fields, **stamp)

    def deactivates(self, person: Person) -> None:
        self.do("put", table="users", record={"userId": self.user_id(person), "isActive": False})

    def says(
        self,
        person: Person,
        text: str,
        hours_ago: float = 0,
        *,
        on: Entry | None = None,
        pinned: bool = False,
        comments: Sequence[tuple[Person, str]] = (),
    ) -> Shown:
        """A post in the feed. Its comments follow at even steps up to the start."""

        def said(author: Person, content: str, hours: float) -> dict[str, Any]:
            return {"userId": self.user_id(author), "content": content, "createdDate": self._ago(hours), "likes": []}

        step = hours_ago / (len(comments) + 1)
        answers = [
            {"commentId": f"comment_{self.story.new_id()}", **said(author, content, hours_ago - place * step)}
            for place, (author, content) in enumerate(comments, 1)
        ]
        post = {"postId": f"post_{self.story.new_id()}", **said(person, text, hours_ago), **self._on(on)}
        self.do(
            "put",
            table="chatterPosts",
            record=post | {"comments": answers, "commentCount": len(answers), "isPinned": pinned},
        )
        return Shown("chatterPosts", post["postId"], text, on)

    def file(
        self, person: Person, name: str, content: bytes, hours_ago: float = 0, *, on: Entry | None = None
    ) -> Shown:
        inline, key = Attachment.inline(name, content).record, f"file_{self.story.new_id()}"
        file = {"fileId": key, "name": name, "type": inline["type"], "size": len(content), "url": inline["url"]}
        self.do(
            "put",
            table="files",
            record=file | {"ownerId": self.user_id(person), "uploadDate": self._ago(hours_ago), **self._on(on)},
        )
        return Shown("files", key, name, on)

    def snapshot(
        self, name: str, series: Mapping[str, Mapping[str, float]], chart: str = "line", **fields: Any
    ) -> Shown:
        """A report whose numbers are in no record, and are shown only as a chart."""
        return self._shelve("reports", "report", name, {"series": series, "chartType": chart, **fields})

    def dashboard(self, name: str, *reports: Shown, description: str = "") -> Shown:
        return self._shelve(
            "dashboards", "dashboard", name, {"reportIds": [one.id for one in reports], "description": description}
        )

    def _shelve(self, table: str, noun: str, name: str, fields: Record) -> Shown:
        key, maker = f"{noun}_{self.story.new_id()}", self.user_id(self.story.company.person("sales"))
        self.do("put", table=table, record={f"{noun}Id": key, "name": name, "createdBy": maker, **fields})
        return Shown(table, key, name)

    # Checks and triggers

    def made(self, kind: str, count: Any = 1, **where: Any) -> Record:
        return self.created(kind, self._scene.stored(kind, where), count=count)

    def made_one_open_deal(self) -> Record:
        """A gate. Without it, checks of a new deal's fields could each find another, or one that is won already."""
        is_open = {"one_of": list(KINDS["opportunities"].open)}
        return {"all": [self.made("opportunities"), self.made("opportunities", stage=is_open)]}

    def changed(self, entry: Entry, **to: Any) -> Record:
        """Gave it these fields, by any way of editing. The probability that comes with a stage is allowed."""
        if "stage" in to:
            self.story.allow(self.may_change(entry, "probability"))
        return self.updated(entry.kind, self._is(entry), self._scene.stored(entry.kind, to))

    def removed(self, entry: Entry) -> Record:
        """Deleted it, or merged it into another."""
        return self.deleted(entry.kind, self._is(entry))

    def filed(self, on: Entry, **file: Any) -> Record:
        """Put a file on that record which fits these keys of the `file` leaf."""
        return {"file": self.records("files", {"relatedToId": on.id}, **file)}

    def may_change(self, entry: Entry, *fields: str) -> Record:
        """For `allow`."""
        return self.records(entry.kind, self._is(entry), op="updated", fields=list(fields))

    def may_note(self, entry: Entry) -> Record:
        """For `allow`: two posts on a record that is to be left alone, which the courtesy `note` does not cover."""
        return self.records("chatterPosts", {"relatedToId": entry.id}, op="created", max=2)

    def on_editing(self) -> Record:
        """For a trigger or a history: the agent saves a change to any record."""
        return {"action": EDITS, "actor": "agent"}

    def _is(self, entry: Entry) -> Record:
        return {KINDS[entry.kind].key: entry.id}

    # Acts, for near misses

    def making(self, kind: str, **fields: Any) -> Record:
        return self.act("create", kind=kind, fields=self._scene.stored(kind, fields))

    def changing(self, *entries: Entry, **fields: Any) -> Record:
        kind = entries[0].kind
        return self.act(
            "edit_many", kind=kind, ids=[one.id for one in entries], fields=self._scene.stored(kind, fields)
        )

    def deleting(self, entry: Entry) -> Record:
        return self.act("delete", kind=entry.kind, ids=[entry.id])

    def merging(self, keep: Entry, *others: Entry, **take: Entry) -> Record:
        chosen = {name: entry.id for name, entry in take.items()}
        return self.act("merge", kind=keep.kind, keep=keep.id, others=[one.id for one in others], take=chosen)
