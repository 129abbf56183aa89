"""Investment accounts, what they hold, and the market's prices."""

from dataclasses import dataclass
from decimal import Decimal

from mocksites.kit import Reader, Record, Refusal
from mocksites.sites.bank.state import BROKERAGE, QUOTES, RETIREMENT
from mocksites.sites.bank.values import cents_in, dollars, number_in, records_in, rounded, text_in
from mocksites.sites.bank.wording import in_words

_NAMES = {"ira": "IRA", "roth_ira": "Roth IRA", "traditional_ira": "Traditional IRA", "401k": "401(k)"}


@dataclass(frozen=True)
class Holding:
    """`price` and `cost` are in cents for one share, and may have a fraction."""

    symbol: str
    name: str
    quantity: Decimal
    cost: Decimal
    price: Decimal

    @classmethod
    def of(cls, record: Record) -> "Holding":
        cost, price = (number_in(record, field) * 100 for field in ("average_cost", "current_price"))
        return cls(text_in(record, "symbol"), text_in(record, "name"), number_in(record, "quantity"), cost, price)

    @property
    def value(self) -> int:
        return rounded(self.quantity * self.price)

    @property
    def gain(self) -> int:
        return self.value - rounded(self.quantity * self.cost)

    @property
    def gain_percent(self) -> Decimal:
        return Decimal(rounded(10_000 * (self.price - self.cost) / self.cost) if self.cost else 0) / 100

    def stored(self) -> Record:
        return {
            "symbol": self.symbol,
            "name": self.name,
            "quantity": plain_number(self.quantity),
            "average_cost": rounded(self.cost * 100) / 10_000,
            "current_price": float(self.price / 100),
            "current_value": dollars(self.value),
            "gain_loss": dollars(self.gain),
            "gain_loss_percent": float(self.gain_percent),
        }


def plain_number(number: Decimal) -> float:
    return int(number) if number == int(number) else float(number)


@dataclass(frozen=True)
class Portfolio:
    """`key` is `brokerage`, or a retirement account's type."""

    key: str
    record: Record

    @property
    def name(self) -> str:
        return _NAMES.get(self.key.lower()) or (in_words(self.key) if self.key.islower() else self.key)

    @property
    def label(self) -> str:
        return f"{self.name} …{last4}" if (last4 := text_in(self.record, "account_number")[-4:]) else self.name

    @property
    def cash(self) -> int:
        return cents_in(self.record, "cash_balance")

    @property
    def holdings(self) -> list[Holding]:
        return [Holding.of(one) for one in records_in(self.record, "holdings")]

    @property
    def value(self) -> int:
        return self.cash + sum(one.value for one in self.holdings)


def all_portfolios(world: Reader) -> list[Portfolio]:
    brokerage = [Portfolio(BROKERAGE.name, stored)] if (stored := world[BROKERAGE].get()) else []
    return brokerage + [Portfolio(key, record) for key, record in world[RETIREMENT].items()]


def find_portfolio(world: Reader, key: str) -> Portfolio:
    if found := next((one for one in all_portfolios(world) if one.key == key), None):
        return found
    raise Refusal("There is no such investment account.", status=404)


def market(world: Reader) -> dict[str, Holding]:
    """By symbol, no shares of each security that has a price: in `quotes`, or else as somebody's holding."""
    priced = {one.symbol: (one.name, one.price) for held in all_portfolios(world) for one in held.holdings}
    priced |= {key: (text_in(one, "name"), number_in(one, "price") * 100) for key, one in world[QUOTES].items()}
    return {
        symbol: Holding(symbol, name, Decimal(0), Decimal(0), price)
        for symbol, (name, price) in sorted(priced.items())
        if symbol and price > 0
    }
