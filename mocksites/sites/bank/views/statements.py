"""Statements: listed, shown as pages, and downloaded."""

from flask import Response, request

from mocksites.kit import Refusal, current_world, download, draw_page, preview, served_as
from mocksites.sites.bank.accounts import all_accounts, find_account
from mocksites.sites.bank.statements import Statement, find_statement, statements_of, write_statement
from mocksites.sites.bank.views.frame import blueprint, render_page

pages = blueprint("statements")


def _written(key: str, month: str) -> tuple[Statement, bytes]:
    world = current_world()
    found = find_statement(world, find_account(world, key), month)
    return found, write_statement(world, found)


@pages.get("/statements")
def listed() -> str:
    world = current_world()
    accounts, key = all_accounts(world), request.args.get("account")
    chosen = find_account(world, key) if key else next(iter(accounts), None)
    found = statements_of(world, chosen) if chosen else []
    return render_page("statements", accounts=accounts, chosen=chosen, statements=found)


@pages.get("/statements/<key>/<month>")
def shown(key: str, month: str) -> str:
    statement, content = _written(key, month)
    return render_page("statement", statement=statement, pages=preview("application/pdf", content))


@pages.get("/statements/<key>/<month>/download")
@served_as("api")
def file(key: str, month: str) -> Response:
    statement, content = _written(key, month)
    return download(statement.filename, content)


@pages.get("/statements/<key>/<month>/<int:number>.png")
@served_as("asset")
def drawn(key: str, month: str, number: int) -> Response:
    if (picture := draw_page(_written(key, month)[1], number)) is None:
        raise Refusal("The statement has no such page.", status=404)
    return download(f"page-{number}.png", picture, inline=True)
