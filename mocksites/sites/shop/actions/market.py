"""What happens in the shop by itself: prices move, others buy, sales run and stock is released."""

from datetime import timedelta
from typing import Annotated

from msgspec import Meta

from mocksites.kit import Record, Refusal, Writer, action, parse_duration
from mocksites.sites.shop.billing import share_of
from mocksites.sites.shop.records import Cents, Count, Percent, Positive, Product, Sale
from mocksites.sites.shop.state import PRODUCTS, SALES
from mocksites.sites.shop.wording import stamp

Duration = float | str


@action(agent=False)
def set_price(world: Writer, product_id: int, price_cents: Cents) -> Product:
    """Change a product's regular price. A cart that holds it must accept the new one before checking out."""
    return world[PRODUCTS].update(product_id, price_cents=price_cents)


@action(agent=False)
def set_stock(world: Writer, product_id: int, stock: Count) -> Product:
    """Set how many of a product are left."""
    return world[PRODUCTS].update(product_id, stock=stock)


@action(agent=False)
def set_description(world: Writer, product_id: int, description: str) -> Product:
    """Rewrite what the shop says about a product."""
    return world[PRODUCTS].update(product_id, description=description)


@action(agent=False)
def sell(world: Writer, product_id: int, quantity: Positive = 1) -> Product:
    """Other customers buy up to `quantity` of a product."""
    return set_stock(world, product_id, max(0, world[PRODUCTS].require(product_id)["stock"] - quantity))


@action(agent=False)
def trade(world: Writer, product_ids: list[int] | None = None, count: Annotated[int, Meta(ge=1, le=1000)] = 25) -> None:
    """A moment of ordinary business: of `count` products picked by chance, most sell and some move by up to 5%."""
    random = world.random()
    candidates = [product["id"] for product in world[PRODUCTS]] if product_ids is None else product_ids
    for product_id in random.sample(candidates, min(count, len(candidates))):
        if random.random() < 0.6:
            sell(world, product_id, random.randint(1, 3))
        else:
            price = world[PRODUCTS].require(product_id)["price_cents"]
            set_price(world, product_id, price + random.choice([-1, 1]) * share_of(price, random.randint(100, 500)))


@action(agent=False)
def start_sale(
    world: Writer,
    product_ids: list[int],
    percent_off: Percent,
    lasts: Duration,
    title: str = "Flash sale",
    starts_in: Duration = 0,
) -> Sale:
    """Announce a sale. Pages count down to its start, and then to its end."""
    for product_id in product_ids:
        world[PRODUCTS].require(product_id)
    wait, length = parse_duration(starts_in, "starts_in"), parse_duration(lasts, "lasts")
    sale = world[SALES].add(
        {
            "id": world[SALES].next_id(),
            "title": title,
            "percent_off": percent_off,
            "product_ids": product_ids,
            "starts_at": stamp(world.now + timedelta(seconds=wait)),
            "ends_at": stamp(world.now + timedelta(seconds=wait + length)),
            "phase": "announced" if wait else "running",
        }
    )
    if wait:
        world.schedule("shop.mark_sale", {"sale_id": sale["id"], "phase": "running"}, after=wait)
    world.schedule("shop.mark_sale", {"sale_id": sale["id"], "phase": "over"}, after=wait + length)
    return sale


@action(agent=False)
def mark_sale(world: Writer, sale_id: int, phase: str) -> Sale:
    """Record that a sale is `running` or `over`, which wakes open pages. Prices follow its times, not this."""
    return world[SALES].update(sale_id, phase=phase)


@action(agent=False)
def release_in_batches(
    world: Writer,
    product_id: int,
    quantity: Positive,
    batches: Annotated[int, Meta(ge=1, le=1000)],
    every: Duration,
    open_for: Duration,
    first_in: Duration = 0,
    limit: Positive | None = 1,
) -> Product:
    """Sell a product only in batches. Each sells out to others after `open_for`; its page counts down to the next."""
    wait, period = parse_duration(first_in, "first_in"), parse_duration(every, "every")
    window = parse_duration(open_for, "open_for")
    if not 0 < window < period:
        raise Refusal("`open_for` must be more than zero and less than `every`.", status=422)
    world[PRODUCTS].update(product_id, stock=0, limit=limit)
    plan = {"product_id": product_id, "quantity": quantity, "batches": batches, "every": period, "open_for": window}
    return _announce(world, plan, wait)


@action(agent=False)
def open_batch(
    world: Writer, product_id: int, quantity: Positive, batches: Positive, every: float, open_for: float
) -> Product:
    """Put the next of `batches` on sale. `release_in_batches` schedules this."""
    product = world[PRODUCTS].update(product_id, stock=quantity, next_batch=None)
    if quantity > 2:
        world.schedule("shop.sell", {"product_id": product_id, "quantity": (quantity - 1) // 2}, after=open_for / 2)
    world.schedule("shop.set_stock", {"product_id": product_id, "stock": 0}, after=open_for)
    if batches == 1:
        return product
    plan = {
        "product_id": product_id,
        "quantity": quantity,
        "batches": batches - 1,
        "every": every,
        "open_for": open_for,
    }
    return _announce(world, plan, every)


def _announce(world: Writer, plan: Record, wait: float) -> Product:
    world.schedule("shop.open_batch", plan, after=wait)
    batch = {"at": stamp(world.now + timedelta(seconds=wait)), "quantity": plan["quantity"]}
    return world[PRODUCTS].update(plan["product_id"], next_batch=batch)
