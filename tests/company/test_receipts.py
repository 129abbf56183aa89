"""A receipt that is filled in has the bytes of one that is laid out."""

from itertools import cycle

from mocksites.seeds.company import material
from mocksites.seeds.forms.company.receipts import lay_out, receipt

_NAMES = ["Ben Bui", "Zoë Ekström", "Joaquín O'Neil-Benítez", f"{'W' * 14} {'Æ' * 14}", "Łucja Żak", "A (B) " * 20]


def test_for_every_merchant_each_length_of_amount_and_any_name():
    names = cycle(_NAMES)
    for category, (merchants, _, _) in material.office().merchants.items():
        for merchant in merchants:
            for amount in ("71.19", "204.80"):
                facts = (merchant, category, "2026-01-17", next(names), amount)
                assert receipt(*facts) == lay_out(*facts), facts
