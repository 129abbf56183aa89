"""What is kept beside the records: the feed, files, reports, dashboards and history."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mocksites.kit import Attachment, as_csv
from mocksites.seeds.crm.material import material
from mocksites.sites.crm.wording import OPEN_STAGES

if TYPE_CHECKING:
    from mocksites.seeds.crm.books import Books

_OPEN, _WON = {"stage": list(OPEN_STAGES)}, {"stage": ["Closed Won"]}
_UNSOLVED = {"status": ["New", "Working", "Escalated"]}
#: By dashboard, each report's name, kind, filters, grouping, measure and chart.
_REPORTS: dict[tuple[str, str], list[tuple[str, str, dict[str, list[str]], str, str, str]]] = {
    ("Sales", "What is in play, and what has been won"): [
        ("Open pipeline by stage", "opportunities", _OPEN, "stage", "total:amount", "bar"),
        ("Won by month", "opportunities", _WON, "closeDate", "total:amount", "column"),
        ("Open pipeline by owner", "opportunities", _OPEN, "ownerId", "total:amount", "bar"),
        ("Leads by source", "leads", {}, "source", "count", "donut"),
    ],
    ("Service", "What customers are waiting for"): [
        ("Open cases by priority", "cases", _UNSOLVED, "priority", "count", "column"),
        ("Cases by origin", "cases", {}, "origin", "count", "donut"),
    ],
}
_QUARTERS = [f"Q{quarter} {year}" for year in (2023, 2024) for quarter in range(1, 5)]


def fill(books: Books) -> None:
    _feed(books)
    _files(books)
    _reports(books)
    _history(books)


def _said(books: Books, user: str, content: str, days_ago: int) -> dict[str, Any]:
    likes = [one for one in books.chance.sample(list(books.ids.values()), books.chance.randint(0, 3)) if one != user]
    when = books.past(days_ago, days_ago)
    return {"userId": user, "content": content, "createdDate": when, "likeCount": len(likes), "likes": likes}


def _feed(books: Books) -> None:
    posts = books.data["chatterPosts"]
    for lines in (*material().talk, *books.trade.talk):
        days_ago = books.chance.randint(3, 45)
        said = [_said(books, books.ids[line.partition(": ")[0]], line.partition(": ")[2], days_ago) for line in lines]
        for one, when in zip(said, sorted(one["createdDate"] for one in said), strict=True):
            one["createdDate"] = when
        comments = [{"commentId": books.new_id("comment"), **one, "likeCount": 0, "likes": []} for one in said[1:]]
        posts.append({"postId": books.new_id("post"), **said[0], "commentCount": len(comments), "comments": comments})
    for stage, note in material().notes.items():
        for deal in [one for one in books.data["opportunities"] if one["stage"] == stage][:1]:
            post = {"postId": books.new_id("post"), **_said(books, deal["ownerId"], note, books.chance.randint(1, 4))}
            posts.append(post | {"commentCount": 0, "comments": [], "relatedToType": "opportunity"})
            posts[-1]["relatedToId"] = deal["opportunityId"]
    posts.sort(key=lambda post: post["createdDate"], reverse=True)


def _files(books: Books) -> None:
    prices = as_csv([("Offering", "From", "To"), *books.trade.offerings])
    terms = "\n".join([f"{books.firm}: terms of business", "", *(f"- {line}" for line in material().terms), ""])
    for name, content, role in (
        ("Price guide.csv", prices, "sales"),
        ("Terms of business.txt", terms.encode(), "finance"),
    ):
        inline = Attachment.inline(name, content).record
        file = {"fileId": books.new_id("file"), "name": name, "type": inline["type"], "size": len(content)}
        books.data["files"].append(
            file | {"url": inline["url"], "ownerId": books.ids[role], "uploadDate": books.past(30, 60)}
        )


def _reports(books: Books) -> None:
    made = {"createdDate": books.past(100, 200), "createdBy": books.ids["sales"]}
    for (title, description), reports in _REPORTS.items():
        keys = [books.new_id("report") for _ in reports]
        for key, (name, kind, filters, group, measure, chart) in zip(keys, reports, strict=True):
            report = {"reportId": key, "name": name, "kind": kind, "filters": filters, "groupBy": group, "splitBy": ""}
            books.data["reports"].append(report | {"measure": measure, "chartType": chart, **made})
        dashboard = {"dashboardId": books.new_id("dashboard"), "name": title, "description": description}
        books.data["dashboards"].append(dashboard | {"chartType": "bar", **made, "reportIds": keys})
    series = {name: {one: books.chance.randint(8, 60) for one in _QUARTERS} for name in ("Inquiries", "Quotes sent")}
    snapshot = {"reportId": books.new_id("report"), "name": "Inquiries before Leadwick", "chartType": "line"}
    description = "Kept from the old system, whose records were not brought over."
    books.data["reports"].append(snapshot | {"description": description, "series": series, **made})


def _history(books: Books) -> None:
    """Each open deal's last step forward."""
    for deal in (one for one in books.data["opportunities"] if one["stage"] in OPEN_STAGES[1:]):
        line = {"changeId": books.new_id("change"), "recordId": deal["opportunityId"], "field": "stage"}
        line |= {"before": OPEN_STAGES[OPEN_STAGES.index(deal["stage"]) - 1], "after": deal["stage"]}
        books.data["fieldHistory"].append(line | {"userId": deal["ownerId"], "date": deal["modifiedDate"]})
