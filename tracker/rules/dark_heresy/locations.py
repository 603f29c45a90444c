"""Where a hit lands, and whether cover is in the way."""

from dataclasses import dataclass

from tracker.engine.fighter import Condition
from tracker.engine.forms import picks
from tracker.errors import Refusal
from tracker.rules.dark_heresy import switches
from tracker.rules.dark_heresy.names import HIGH_COVER, LOW_COVER
from tracker.rules.dark_heresy.sheet import PLACES, Fighter, Place, Scene
from tracker.rules.dark_heresy.testing import D100

PLACE_PICKS = picks(*PLACES)
_BANDS: tuple[tuple[int, Place], ...] = (
    (10, "head"),
    (20, "right arm"),
    (30, "left arm"),
    (70, "body"),
    (85, "right leg"),
    (100, "left leg"),
)
_LATER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}
WORDS: dict[str, Place] = {
    **{place: place for place in PLACES},
    **{"".join(word[0] for word in place.split()): place for place in PLACES if " " in place},
    "arm": "right arm",
    "leg": "right leg",
    "torso": "body",
    "chest": "body",
}
_LOW_COVER_MARK = 45


@dataclass(frozen=True, slots=True)
class Location:
    place: Place
    number: int | None = None  # None where the place was named and not rolled


def place_named(word: str) -> Place:
    if place := WORDS.get(" ".join(word.lower().split())):
        return place
    raise Refusal(f"“{word[:40]}” is no hit location. Use {', '.join(PLACES)}.")


def at_number(number: int) -> Location:
    return Location(next(place for top, place in _BANDS if number <= top), number)


def of_roll(attack_roll: int) -> Location:
    """The attack roll with its digits swapped."""
    return at_number(int(f"{attack_roll % 100:02}"[::-1]) or 100)


def first_hit(scene: Scene, attacker: Fighter, attack_roll: int | None) -> Location:
    if attack_roll is None:
        roll = scene.roll("location", attacker, "Location", D100, words=WORDS)
        found = Location(place_named(roll.word)) if roll.word else at_number(roll.number)
        roll.explain(f"{found.place.capitalize()}.")
        return found
    return overruled(scene, attacker, of_roll(attack_roll))


def overruled(scene: Scene, attacker: Fighter, location: Location) -> Location:
    place = scene.choose("location", attacker, "Location", PLACE_PICKS, location.place, manner="quiet")
    return location if place == location.place else Location(place_named(place))


def later_hit(first: Location, index: int) -> Location:
    """Hit `index` (from 1) after the first. It keeps the first hit's side and number."""
    *side, part = first.place.split()
    later = _LATER_HITS[part][min(index, 5) - 1]
    return Location(place_named(f"{side[0]} {later}" if side and later in ("arm", "leg") else later), first.number)


def cover_of(who: Fighter) -> Condition | None:
    return who.condition(LOW_COVER) or who.condition(HIGH_COVER)


def hidden_share(who: Fighter, place: Place) -> float:
    """How much of a part the cover hides: all, none, or for the body about half."""
    if not (cover := cover_of(who)):
        return 0
    if place == "body":
        return 0.65 if cover.name == LOW_COVER else 0.5
    if place == "left arm":
        return all(weapon.one_handed for weapon in who.sheet.weapons[:1])
    return place == "left leg" or (place == "right leg" and cover.name == LOW_COVER)


def strikes_cover(scene: Scene, who: Fighter, location: Location) -> bool:
    if not (cover := cover_of(who)):
        return False
    hidden, certain = hidden_share(who, location.place) == 1, True
    if location.place == "body":
        number, certain = location.number or 0, location.number is not None
        hidden = certain and (number >= _LOW_COVER_MARK if cover.name == LOW_COVER else number % 2 == 0)
    ruled = certain and scene.on(switches.COVER_SHAPES)
    return scene.confirm("cover", who, "Strikes the cover", hidden, manner="quiet" if ruled else "follows")
