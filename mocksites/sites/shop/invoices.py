"""An order's invoice, as PDF."""

from mocksites.kit import Record
from mocksites.sites.shop.wording import BRAND, address_lines, day, item_name, money, total_lines


def has_invoice(order: Record) -> bool:
    return order["status"] not in ("pending", "canceled")


def invoice_name(order: Record) -> str:
    return f"invoice-{order['number']}.pdf"


def write_invoice(order: Record) -> bytes:
    from mocksites.kit.pdf import Facts, Grid, Heading, write_pdf  # reportlab is slow to import.

    facts = {
        "Order number": order["number"],
        "Order date": day(order["placed_at"]),
        "Payment method": order["payment"]["label"],
        "Shipping method": order["shipping_method"]["name"],
        "Sold to": "\n".join(address_lines(order["billing_address"])),
        "Ship to": "\n".join(address_lines(order["shipping_address"])),
    }
    rows = [
        [item_name(item), item["sku"], money(item["price_cents"]), item["quantity"], money(item["total_cents"])]
        for item in order["items"]
    ]
    rows += [[label, "", "", "", amount] for label, amount in total_lines(order)]
    return write_pdf(
        f"Invoice INV-{order['number']}",
        [
            Facts(facts),
            Heading("Items"),
            Grid(["Product", "SKU", "Price", "Qty", "Amount"], rows, right=[2, 3, 4], totals=1),
            "Paid in full, in US dollars. Thank you for your order.",
        ],
        issuer=BRAND,
        footer=f"{BRAND} Retail, Inc.  ·  help@alderway.example",
        accent="#14532d",
    )
