"""A sheet from a few typed words: `ws35 bs30 t3 w11 ap1 rifle dagger`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from tracker.engine.abilities.vocabulary import needs_rating
from tracker.engine.state.abilities import AbilityRule
from tracker.engine.state.fighter import Ability
from tracker.errors import Refusal
from tracker.rules.d100 import sheet_weapons
from tracker.rules.wfrp.character.names import DODGE_BLOW
from tracker.rules.wfrp.character.profile import NATURAL_WEAPON
from tracker.rules.wfrp.character.qualities import STOCK
from tracker.rules.wfrp.character.sheet import CHARACTERISTICS, LAYERS, STATS, Sheet, Weapon
from tracker.rules.wfrp.character.vocabulary import ABILITIES

EXAMPLE = "ws35 bs30 t3 w11 ap1 rifle"
_STATS = {name.lower(): name for name in STATS} | {"sb": "S", "tb": "T"}
_WEAPONS = {name: name for name in STOCK} | {"sword": "hand weapon", "axe": "hand weapon", "club": "hand weapon"}
_WORDS = "|".join(sorted([*_WEAPONS, *LAYERS, "dodge", "minor"], key=len, reverse=True))
# Any other trait that comes first may be the end of a name, as in Elf Marksman or Red Fang.
_MAY_LEAD = ("frightening", "terrifying", "unsettling", "natural", "bite", "claws", "teeth", "fangs", "talons")


@cache
def _traits() -> dict[str, AbilityRule]:
    return {name.lower(): rule for rule in ABILITIES.catalogue.shipped for name in (*rule.also_called, rule.name)}


@cache
def _token() -> re.Pattern[str]:
    traits = "|".join(map(re.escape, sorted(_traits(), key=len, reverse=True)))
    return re.compile(
        rf"(?P<trait>{traits})(?: ?\(?(?P<rating>\d{{1,2}})\)?)?(?!\S)|(?P<natural>{NATURAL_WEAPON})(?!\S)"
        rf"|(?P<word>{_WORDS})(?!\S)|(?P<name>[a-z]+) ?(?P<number>\d{{1,5}})(?!\S)|\S+"
    )


def _tokens(words: str) -> Iterator[re.Match[str]]:
    if typed := " ".join(words.lower().replace(",", " ").split()):
        yield from _token().finditer(typed)


def abilities(words: str) -> tuple[Ability, ...]:
    """The talents and traits that are named. Claws and the like bring Natural Weapons."""
    found = []
    for token in _tokens(words):
        if token["trait"]:
            rating = int(token["rating"]) if token["rating"] else None
            found.append(Ability(name=_traits()[token["trait"]].name, rating=rating))
        elif token["natural"]:
            found.append(Ability(name="Natural Weapons"))
    return tuple(dict.fromkeys(found))


def _check_trait(token: re.Match[str], words: str) -> None:
    if not token.start() and not words.lstrip().startswith(_MAY_LEAD):
        raise Refusal(f"“{token[0]}” may be part of a name. Put a stat before it, as in ws35 {token[0]}.")
    if token["rating"] and not needs_rating(rule := _traits()[token["trait"]]):
        raise Refusal(f"{rule.name} takes no rating.")


def read(words: str, like: Sheet | None) -> tuple[Sheet, int | None]:
    data, carried, health = (like or Sheet()).dump(), [], None
    natural = []
    for token in _tokens(words):
        word, name, number = token["word"], token["name"], int(token["number"] or 0)
        if token["trait"] or token["natural"]:
            _check_trait(token, words)
            natural += [Weapon(name=token["natural"].capitalize())] if token["natural"] else []
        elif word in _WEAPONS:
            carried.append(Weapon.validated({"like": _WEAPONS[word]}).replace(name=word.capitalize()))
        elif word:
            _set_word(data, word)
        elif name in ("w", "wounds", "hp") and number:
            health = number
        elif name in _STATS:
            # GMs often know only the bonus, and no characteristic is really below 10.
            tens = _STATS[name] in CHARACTERISTICS and number < 10
            data["stats"][_STATS[name]] = number * 10 if tens else number
        elif name in ("ap", "armour", "armor"):
            data["armour"] = {"all": number}
        else:
            raise Refusal(f"“{token[0][:40]}” is not a stat, a stock weapon or a trait. Write them like {EXAMPLE}.")
    if not like:
        data["weapons"] = sheet_weapons.likeliest_first(data["weapons"], data["stats"])
    weapons = [*_in_hands(carried), *natural]
    return Sheet.checked(data | ({"weapons": weapons} if weapons else {})), health


def _set_word(data: dict[str, Any], word: str) -> None:
    if word == "dodge":
        data["skills"] = [
            *(s for s in data["skills"] if s["name"] != DODGE_BLOW),
            {"name": DODGE_BLOW, "advanced": True},
        ]
    elif word == "minor":
        data["minor"] = True
    else:
        data["layers"] = list(dict.fromkeys([*data["layers"], word]))


def _in_hands(carried: list[Weapon]) -> list[Weapon]:
    """The first weapon is in hand, and a shield on the arm. The rest are stowed."""
    first = next((weapon for weapon in carried if weapon.hand == "main"), None)
    return [weapon if weapon is first or weapon.hand == "off" else weapon.replace(hand="stowed") for weapon in carried]
