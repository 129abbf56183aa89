"""Investment accounts, prices, and trading."""

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, Reader, Refusal, current_world, download, go, record_of, served_as
from mocksites.sites.bank import pictures
from mocksites.sites.bank.actions.investing import trade
from mocksites.sites.bank.portfolios import all_portfolios, find_portfolio, market
from mocksites.sites.bank.records import Trade
from mocksites.sites.bank.state import QUOTES
from mocksites.sites.bank.values import cents_in, day_in, records_in
from mocksites.sites.bank.views.frame import blueprint, render_page
from mocksites.sites.bank.wording import FORMATS

pages = blueprint("investments")
_MONTHS = 18


def _told(made: Trade) -> str:
    verb = "bought" if made["type"] == "buy" else "sold"
    return f"You {verb} {made['quantity']} {made['symbol']} for {FORMATS.money(made['total'])}."


def _closes(world: Reader, symbol: str) -> dict[str, int]:
    stored = record_of((world[QUOTES].get(symbol) or {}).get("closes"))
    closes = {day_in({"day": f"{month}-01"}, "day"): cents_in(stored, month) for month in sorted(stored)[-_MONTHS:]}
    return {day: cents for day, cents in closes.items() if day}


@pages.route("/investments", methods=["GET", "POST"])
@pages.route("/investments/<key>", methods=["GET", "POST"])
def portfolio(key: str | None = None) -> ResponseReturnValue:
    world = current_world()
    portfolios = all_portfolios(world)
    chosen = find_portfolio(world, key) if key else next(iter(portfolios), None)
    form = Form(trade, {"side": "buy", "symbol": request.args.get("symbol")})
    if chosen and form.submit(_told, portfolio=chosen.key):
        return go(url_for(".portfolio", key=chosen.key))
    listed = market(world)
    symbols = [(symbol, f"{symbol} · {one.name}", FORMATS.money(one.price / 100)) for symbol, one in listed.items()]
    return render_page(
        "investments",
        portfolios=portfolios,
        chosen=chosen,
        trades=records_in(chosen.record, "trades") if chosen else [],
        market=listed,
        symbols=symbols if len(world[QUOTES]) else None,
        form=form,
    )


@pages.get("/markets")
def securities() -> str:
    world = current_world()
    return render_page("markets", portfolios=all_portfolios(world), market=market(world))


@pages.get("/markets/<path:symbol>")
def security(symbol: str) -> str:
    world = current_world()
    if (found := market(world).get(symbol)) is None:
        raise Refusal("We have no price for that symbol.", status=404)
    size = pictures.CHART_SIZE if _closes(world, symbol) else None
    return render_page("security", portfolios=all_portfolios(world), security=found, chart_size=size)


@pages.get("/charts/<path:symbol>.png")
@served_as("asset")
def chart(symbol: str) -> Response:
    if not (closes := _closes(current_world(), symbol)):
        raise Refusal("We have no past prices for that symbol.", status=404)
    return download("chart.png", pictures.price_chart(closes), inline=True)
