"""Buying and selling shares, and moving their prices."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any, Literal

from mocksites.kit import Line, Record, Refusal, Writer, action, asking, between, check_fields, list_of, longest
from mocksites.sites.bank.portfolios import Holding, Portfolio, all_portfolios, find_portfolio, market, plain_number
from mocksites.sites.bank.records import Quote, Trade
from mocksites.sites.bank.state import BROKERAGE, QUOTES, RETIREMENT
from mocksites.sites.bank.values import Amount, dollars, rounded, stamp, text_in
from mocksites.sites.bank.wording import FORMATS

Symbol = Annotated[Line, longest(12), asking("Choose a security.")]


@action(irreversible=True)
def trade(
    world: Writer,
    portfolio: str,
    symbol: Symbol,
    side: Literal["buy", "sell"],
    quantity: Annotated[float, between(0.0001, 1_000_000)],
    price_cents: Amount | None = None,
) -> Trade:
    """Trade at the market's price, with no fee. A price that is given must be that one.

    In a state without `quotes`, a symbol that nobody holds is bought at the price given.
    """
    account, shares = find_portfolio(world, portfolio), Decimal(str(quantity))
    check_fields(quantity=(shares == round(shares, 4), "Use at most four decimal places."))
    security = _priced(world, symbol, price_cents)
    held = next((one for one in account.holdings if one.symbol == security.symbol), security)
    total = rounded(shares * security.price)
    check_fields(quantity=(total > 0, "That comes to less than a cent."))
    if side == "buy":
        if total > account.cash:
            advice = f"That costs {FORMATS.cents(total)}, and the account has {FORMATS.cents(account.cash)} in cash."
            raise Refusal("Insufficient funds.", status=409, fields={"quantity": advice})
        cost = (held.quantity * held.cost + total) / (max(held.quantity, Decimal(0)) + shares)
        held = replace(held, quantity=held.quantity + shares, cost=cost, price=security.price)
    elif shares > held.quantity:
        advice = f"The account holds {plain_number(held.quantity)}."
        raise Refusal("You cannot sell more shares than you hold.", status=409, fields={"quantity": advice})
    else:
        held = replace(held, quantity=held.quantity - shares, price=security.price)
    made: Trade = {
        "id": f"trade_{world.new_id(12)}",
        "symbol": held.symbol,
        "type": side,
        "quantity": plain_number(shares),
        "price": float(security.price / 100),
        "total": dollars(total),
        "date": stamp(world.now),
    }
    cash = account.cash + (total if side == "sell" else -total)
    _store(world, account, held, cash_balance=dollars(cash), trades=[made, *list_of(account.record.get("trades"))])
    world.note("Bank: trade made")
    return made


def _priced(world: Writer, symbol: str, price_cents: int | None) -> Holding:
    listed = market(world)
    if (security := listed.get(symbol) or listed.get(symbol.upper())) is None:
        check_fields(symbol=(not len(world[QUOTES]), "We do not trade that security."))
        check_fields(price_cents=(price_cents, "We have no price for that symbol. Enter one."))
        return Holding(symbol.upper(), symbol.upper(), Decimal(0), Decimal(0), Decimal(price_cents or 0))
    if price_cents not in (None, price := rounded(security.price)):
        advice = f"{security.symbol} trades at {FORMATS.cents(price)}."
        raise Refusal("That is not the market's price.", status=409, fields={"price_cents": advice})
    return security


@action(agent=False)
def set_price(world: Writer, symbol: str, cents: Amount, closes: dict[str, int] | None = None) -> Quote:
    """Move a quoted price, and what every holding of it is worth. `closes` replaces its months' prices, in cents."""
    world[QUOTES].require(symbol, f"There is no quote for {symbol!r}.")
    for account in all_portfolios(world):
        for held in account.holdings:
            if held.symbol == symbol:
                _store(world, account, replace(held, price=Decimal(cents)))
    history = {"closes": {month: dollars(close) for month, close in closes.items()}} if closes else {}
    return world[QUOTES].update(symbol, price=dollars(cents), **history)


def _store(world: Writer, account: Portfolio, held: Holding, **changes: Any) -> None:
    holdings = list_of(account.record.get("holdings"))
    places = (n for n, one in enumerate(holdings) if isinstance(one, dict) and text_in(one, "symbol") == held.symbol)
    place = next(places, len(holdings))
    old: Record = holdings[place] if place < len(holdings) else {}
    holdings[place : place + 1] = [{**old, **held.stored()}] if held.quantity else []
    changes["holdings"] = holdings
    changes["total_value"] = dollars(Portfolio(account.key, {**account.record, **changes}).value)
    if account.key == BROKERAGE.name:
        world[BROKERAGE].update(**changes)
    else:
        world[RETIREMENT].update(account.key, **changes)
