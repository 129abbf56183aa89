"""The shipped families, and which of them and of their variants this commit's tests try."""

from mocksites.tasks.catalogue import SHIPPED, Catalogue
from tests.sample import chance

FAMILIES = list(Catalogue([SHIPPED]).families.values())
#: By the first part of their ids, which is a site's name or another, such as `cross`.
FOLDERS = {}
for family in FAMILIES:
    FOLDERS.setdefault(family.id.partition("/")[0], []).append(family)
#: Each alone, as a family.
ERRANDS = Catalogue([SHIPPED]).select(["day/short:"])

#: The long ones among the families that span sites.
LONG = {
    *("cross/break-in", "cross/facilities-desk", "cross/faulty-equipment", "cross/kit-requests", "cross/leaver"),
    *("cross/new-starter", "cross/quarter-claim", "cross/speaker-gifts", "cross/tasting-evening"),
    "cross/team-conference",
}

_PER_FOLDER = 2


def certified_variant():
    """One that a release certifies. The whole sample shares it, and so its seeds."""
    return chance("certified variant").randrange(5)


def certified_families():
    """A whole day is dear, so errands stand for their folder. test_days.py plays a day."""
    folders = FOLDERS | {"day": ERRANDS}
    return [one for name, all_ in folders.items() for one in chance(name).sample(all_, min(_PER_FOLDER, len(all_)))]


def idled_families(variant):
    """Every family, but of the days one by chance."""
    day = chance(f"day {variant}").choice(FOLDERS["day"])
    return [one for one in FAMILIES if one is day or one not in FOLDERS["day"]]


def further_variants():
    """Beside 0: another that a release certifies, small ones as people choose them, and large ones as trainers do."""
    draw = chance("variants")
    return [certified_variant() or 1, *draw.sample(range(5, 1_000), 3), *draw.sample(range(1_000, 2**31), 3)]
