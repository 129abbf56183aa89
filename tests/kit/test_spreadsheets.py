"""Reading the cells of a table that a user gives."""

from datetime import date
from decimal import Decimal
from random import Random

import pytest

from mocksites.kit import Invalid, Money, read_field, read_table


def only_cell(text):
    table = read_table(f'Name,Value\nRoof,"{text}"'.encode())
    return table, table.rows[2][1]


@pytest.mark.parametrize(
    ("text", "number"),
    [("$1,250", "1250"), ("1 250,5", "1250.5"), ("(12.50)", "-12.5"), ("4.000E+03", "4000"), ("65%", "65")],
)
def test_a_number_is_read_as_it_is_meant(text, number):
    table, cell = only_cell(text)
    assert table.number(cell) == Decimal(number)


@pytest.mark.parametrize(
    "text", ["Tue, March 31, 2026", "31-Mar-26", "2026-03-31T14:00:00Z", "3/31/2026 2:00 PM", "46112"]
)
def test_a_day_is_read_without_its_time(text):
    table, cell = only_cell(text)
    assert table.day(cell) == date(2026, 3, 31)


@pytest.mark.parametrize("text", ["March 31", "2026-02-30", "not before 2026-03-31", "2026-03-31 or 2026-04-01"])
def test_what_is_not_one_whole_date_is_refused(text):
    table, cell = only_cell(text)
    with pytest.raises(Invalid, match="not a date"):
        table.day(cell)


def test_whatever_the_conventions_a_cell_is_read_rightly_or_refused():
    chance, read = Random(0), 0
    for _ in range(150):
        marks = str.maketrans(",.", chance.choice([",.", ".,"]))
        form = chance.choice(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y-%m-%d"])
        values = [
            (
                Decimal(chance.randrange(10**6)) / chance.choice([1, 100]),
                date.fromordinal(739_600 + chance.randrange(365)),
            )
            for _ in range(chance.randint(1, 3))
        ]
        lines = [f"{f'{number:,}'.translate(marks)};{day:{form}}" for number, day in values]
        table = read_table("\n".join(["Amount;Due", *lines]).encode())
        for row, wanted in zip(table.rows.values(), values, strict=True):
            try:
                assert (table.number(row[0]), table.day(row[1])) == wanted
                read += 1
            except Invalid as error:
                assert "could mean" in error.message
    assert read > 150


def test_a_text_is_read_as_a_form_would_read_it():
    assert read_field(Money, "$12.50") == 1250
    with pytest.raises(Invalid, match="Enter an amount"):
        read_field(Money, "12,50")
