"""The arithmetic of an order, in whole cents. Nothing here knows of a world, so seeds use it too."""

from collections.abc import Mapping, Sequence
from typing import Any

Line = Mapping[str, Any]


def share_of(cents: int, basis_points: int) -> int:
    """`basis_points` ten-thousandths of `cents`, with half a cent rounded up."""
    return (cents * basis_points + 5000) // 10_000


def spread(cents: int, weights: Sequence[int]) -> list[int]:
    """Split `cents` in proportion to `weights`, losing none. No share exceeds its weight unless `cents` must."""
    whole = sum(weights)
    shares, running, given = [], 0, 0
    for weight in weights:
        running += weight
        due = cents * running // whole if whole else 0
        shares.append(due - given)
        given = due
    return shares


def bill(lines: Sequence[Line], *, coupon: Line | None, shipping_cents: int, tax_basis_points: int) -> dict[str, Any]:
    """Total `lines`, each with `price_cents`, `quantity` and `taxable`.

    The discount comes off before tax, and shipping is not taxed. Both are spread over the lines, so that a return
    can refund exactly what was paid for it.
    """
    coupon = coupon or {}
    amounts = [line["price_cents"] * line["quantity"] for line in lines]
    subtotal = sum(amounts)
    discount = min(subtotal, share_of(subtotal, 100 * coupon.get("percent_off", 0)) + coupon.get("off_cents", 0))
    discounts = spread(discount, amounts)
    taxed = [
        amount - off if line["taxable"] else 0 for line, amount, off in zip(lines, amounts, discounts, strict=True)
    ]
    tax = share_of(sum(taxed), tax_basis_points)
    shipping = 0 if coupon.get("free_shipping") else shipping_cents
    return {
        "items": [
            {**line, "total_cents": amount, "paid_cents": amount - off + line_tax}
            for line, amount, off, line_tax in zip(lines, amounts, discounts, spread(tax, taxed), strict=True)
        ],
        "subtotal_cents": subtotal,
        "discount_cents": discount,
        "shipping_cents": shipping,
        "tax_cents": tax,
        "total_cents": subtotal - discount + shipping + tax,
    }


def refund_for(item: Line, quantity: int, already_returned: int = 0) -> int:
    """What `quantity` more units of an order's item are worth. Returned one by one, they add up to what was paid."""
    paid, bought = int(item["paid_cents"]), int(item["quantity"])
    return paid * (already_returned + quantity) // bought - paid * already_returned // bought
