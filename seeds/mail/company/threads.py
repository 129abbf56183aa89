"""The written threads, played by one firm's people. docs/internals/company-material.md describes their form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from random import Random

from mocksites.kit import SEED_TIME
from mocksites.seeds.company import Person, material
from mocksites.seeds.company.chance import TODAY, at_work, ranked, stream
from mocksites.seeds.company.words import Words
from mocksites.seeds.mail.company.mailbox import Mailbox
from mocksites.sites.mail import authoring
from mocksites.sites.mail.attachments import inline_record

_OFFICE_THREADS, _TRADE_THREADS = 14, 7
_TINTS = ["#dbeafe", "#dcfce7", "#fef3c7", "#fce7f3", "#ede9fe", "#e2e8f0"]


@dataclass
class Message:
    """`texts` are the things that its author may say, of which a variant has one."""

    role: str
    texts: list[str]
    files: list[str] = field(default_factory=list)


@dataclass
class Thread:
    subjects: list[str]
    marks: list[str]
    messages: list[Message] = field(default_factory=list)

    def marked(self, word: str) -> list[str]:
        return [mark.removeprefix(f"{word} ") for mark in self.marks if mark.startswith(f"{word} ")]


@cache
def parse(text: str) -> dict[str, Thread]:
    """Threads by their first subject."""
    threads: list[Thread] = []
    for line in text.splitlines():
        mark, _, rest = line.partition(" ")
        if mark == "#":
            subjects, _, marks = rest.partition(" | ")
            threads.append(Thread(subjects.split(" / "), marks.split(", ")))
        elif mark == "~":
            threads[-1].messages[-1].texts.append(rest)
        elif mark == "+":
            threads[-1].messages[-1].files.append(rest)
        elif mark.endswith(":"):
            threads[-1].messages.append(Message(mark[:-1], [rest]))
        else:
            raise ValueError(f"Not a line of a thread: {line!r}")
    return {thread.subjects[0]: thread for thread in threads}


def write(mailbox: Mailbox) -> None:
    firm = mailbox.firm
    trade, words = material.trade(firm.trade), Words(firm)
    for written, count in ((material.office().threads, _OFFICE_THREADS), (trade.threads, _TRADE_THREADS)):
        threads = parse(written)
        order = ranked(firm.variant, "thread", threads)
        drafts = [key for key in order if "draft" in threads[key].marks]
        for key in [*drafts[:1], *(key for key in order if key not in drafts)][:count]:
            chance = stream(firm.variant, f"thread {key}")
            # The last working day is three days ago, and nearer days are the likelier.
            days_ago = 3 + int((9 if key in drafts else 50) * chance.random() ** 1.3)
            play(mailbox, threads[key], words, chance, at_work(chance, days_ago, 8, 12))
    for project in firm.projects:
        words, chance = Words(firm, project), stream(firm.variant, f"story {project.key}")
        start, decision = (
            at_work(chance, age, 8, 12) for age in ((TODAY - project.started).days, chance.randint(35, 55))
        )
        times = [
            start,
            decision,
            project.setback,
            *([at_work(chance, chance.randint(3, 7))] if project.is_mended else []),
        ]
        for thread, at in zip(parse(trade.projects[project.key].threads).values(), times, strict=False):
            play(mailbox, thread, words, chance, at, [project.name])


def play(
    mailbox: Mailbox, thread: Thread, words: Words, chance: Random, at: datetime, labels: Sequence[str] = ()
) -> None:
    """Add a thread that began `at`. If it is recent and the user has the last word, that may be still to come."""
    user, messages, is_draft = mailbox.firm.user, thread.messages, "draft" in thread.marks
    days_ago = (TODAY - at.date()).days
    roles = dict.fromkeys(["me", *(message.role for message in messages), *thread.marked("to")])
    people, copied = list(map(words.person, roles)), [words.person(role).contact for role in thread.marked("cc")]
    if days_ago < 8 and len(messages) > 1 and messages[-1].role == "me" and not is_draft and chance.random() < 0.6:
        messages = messages[:-1]
    subject = chance.choice(thread.subjects).format_map(words)
    labels = [*labels, *(mark for mark in thread.marks if mark.istitle())]
    folder = "trash" if "trash" in thread.marks else "all-mail" if days_ago > 28 and chance.random() < 0.5 else "inbox"
    shared = {"threadId": f"{chance.getrandbits(32):08x}", "cc": copied, "important": "important" in thread.marks}
    for number, message in enumerate(messages):
        sender, is_last = words.person(message.role), message is messages[-1]
        to = [person for person in people if person is not sender]
        text = chance.choice(message.texts).format_map(words)
        is_unsent = is_draft and is_last
        mailbox.add(
            f"{thread.subjects[0]} {number}",
            sender.contact,
            f"Re: {subject}" if number else subject,
            f"Hi {to[0].first},\n\n{text}" if is_unsent else _letter(text, sender, to, chance),
            at,
            labels,
            to=[person.contact for person in to],
            folder="drafts" if is_unsent else "sent" if sender is user and folder != "trash" else folder,
            read=sender is user or not is_last or days_ago > 7,
            starred="star" in thread.marks and not number,
            attachments=[_attachment(file.format_map(words), chance) for file in message.files],
            **shared,
        )
        at = _answer_time(at, chance)


def _answer_time(after: datetime, chance: Random) -> datetime:
    at = after + timedelta(seconds=720 + int(12_000 * chance.random()))
    if at.hour >= 18:
        at += timedelta(hours=14)
    if at.weekday() >= 5:
        at += timedelta(days=7 - at.weekday())
    # However long the thread, it ends before the world's first day, whose mail is a task's own.
    return at if at.date() < SEED_TIME.date() else after + timedelta(minutes=1)


def _letter(text: str, sender: Person, to: list[Person], chance: Random) -> str:
    greeting = f"{'Hi' if chance.random() < 0.7 else 'Hello'} {to[0].first if len(to) == 1 else 'all'},"
    # People keep to one way of signing off.
    closing = f"{('Thanks', 'Best', 'Regards', 'Best wishes')[sender.born.day % 4]},\n{sender.first}"
    if not sender.employer or not to[0].employer:
        closing = sender.first
    elif any(person.employer != sender.employer for person in to):
        closing += f"\n\n{sender.name} | {sender.title}\n{sender.employer} | {sender.phone}"
    return f"{greeting}\n\n{text}\n\n{closing}"


def _attachment(written: str, chance: Random) -> dict[str, str]:
    name, title, *lines = written.split(" | ")
    rows = [line.split("; ") for line in lines]
    if name.endswith(".pdf"):
        content = authoring.pdf(title, [row if len(row) > 1 else row[0] for row in rows])
    elif name.endswith(".svg") and len(rows[0]) > 1:
        content = authoring.floor_plan(title, list(zip(rows[0], _TINTS, strict=False)))
    elif name.endswith(".svg"):
        content = authoring.poster(title, lines[0], chance.choice(["#0f766e", "#9d174d", "#1d4ed8", "#9a3412"]))
    else:
        cells = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
        content = authoring.table(cells) if name.endswith(".csv") else authoring.xlsx(title, cells)
    return inline_record(name, content)
