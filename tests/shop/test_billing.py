from hypothesis import given
from hypothesis import strategies as st

from mocksites.sites.shop.billing import bill, refund_for
from mocksites.sites.shop.wording import money

lines = st.lists(
    st.fixed_dictionaries(
        {"price_cents": st.integers(0, 200_000), "quantity": st.integers(1, 7), "taxable": st.booleans()}
    ),
    max_size=5,
)
coupons = st.fixed_dictionaries(
    {},
    optional={"percent_off": st.integers(0, 100), "off_cents": st.integers(0, 50_000), "free_shipping": st.booleans()},
)


def test_the_discount_comes_off_before_tax_and_groceries_and_shipping_are_not_taxed():
    lamp, honey = {"price_cents": 1999, "quantity": 3, "taxable": True}, {"price_cents": 850, "quantity": 1}
    order = bill(
        [lamp, honey | {"taxable": False}], coupon={"percent_off": 15}, shipping_cents=500, tax_basis_points=725
    )
    # 15% of $68.47 is $10.27, of which $8.99 is the lamps'; 7.25% of their remaining $50.98 is $3.696.
    assert [order[f"{part}_cents"] for part in ("subtotal", "discount", "tax", "total")] == [6847, 1027, 370, 6690]


def test_half_a_cent_rounds_up():
    line = {"price_cents": 1010, "quantity": 1, "taxable": True}
    assert bill([line], coupon=None, shipping_cents=0, tax_basis_points=500)["tax_cents"] == 51


@given(lines, coupons, st.integers(0, 3000), st.integers(0, 1200))
def test_returning_everything_one_by_one_refunds_all_but_the_shipping(lines, coupon, shipping, rate):
    order = bill(lines, coupon=coupon, shipping_cents=shipping, tax_basis_points=rate)
    refunds = [refund_for(item, 1, before) for item in order["items"] for before in range(item["quantity"])]
    assert sum(refunds) == order["total_cents"] - order["shipping_cents"]
    assert all(type(refund) is int and refund >= 0 for refund in refunds)


def test_amounts_are_written_exactly():
    assert [money(cents) for cents in (0, 5, -1050, 10**17 + 1)] == [
        "$0.00",
        "$0.05",
        "-$10.50",
        "$1,000,000,000,000,000.01",
    ]
