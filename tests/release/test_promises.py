"""Programs written for a release keep working."""

from tests.release.promises import FILE, offered


def test_no_promised_name_flag_or_route_has_gone():
    promised = set(FILE.read_text().splitlines())
    assert {line.split()[0] for line in promised} >= {"python", "command", "route", "action", "table"}
    assert sorted(promised - offered()) == []
