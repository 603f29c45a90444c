"""What stock body armour does besides DR.

A sheet's defence, initiative and speeds are totals, which already hold what is worn. Its worn DR tells which armour
that is, so a change of armour adds only the difference.
"""

from typing import NamedTuple

from tracker.engine.ruleset.roles import Equipped
from tracker.engine.state.words import signed
from tracker.rules.hackmaster.character.equipment import STOCK, Weapon
from tracker.rules.hackmaster.character.sheet import Fighter, Sheet, kind_of


class _Armour(NamedTuple):
    name: str
    defence: int
    initiative: int
    speed: int  # of melee weapons


_BY_DR: dict[int | None, _Armour] = {
    0: _Armour("no armour", 0, -1, 0),
    2: _Armour("padded armour", -2, 1, 0),
    3: _Armour("studded leather", -3, 1, 0),
    4: _Armour("ring mail", -4, 1, 1),
    5: _Armour("chain mail", -5, 2, 2),
}


def equipped(who: Fighter, sheet: Sheet) -> Equipped[Sheet]:
    """`sheet` is theirs with a stock weapon added, or with a stock armour's DR."""
    if sheet.dr != who.sheet.dr:
        return _in_other_armour(who, sheet)
    worn = _worn(who, sheet.dr)
    if not (worn and worn.speed) or sheet.weapons == who.sheet.weapons or sheet.weapons[-1].missile:
        return Equipped(sheet)
    slowed = sheet.replace(weapons=(*sheet.weapons[:-1], _slowed(sheet.weapons[-1], worn.speed)))
    return Equipped(slowed, f"speed {signed(worn.speed)} in {worn.name}")


def in_armour(weapon: Weapon, dr: int | None) -> Weapon:
    """A stock weapon at the speed that it has in armour of this worn DR."""
    return _slowed(weapon, worn.speed) if (worn := _BY_DR.get(dr)) else weapon


def refilled(before: Sheet, sheet: Sheet) -> tuple[Weapon, ...]:
    """The sheet's weapons, with the armour's speed added to one that *Fill in from* has just made a stock weapon."""

    def is_refilled(old: Weapon, new: Weapon) -> bool:
        if new is old or new.name not in STOCK:
            return False
        stock, was = Weapon.checked({"stock": new.name, "attack": new.attack, "bonus": new.bonus}), old.dump()
        changed = [name for name, value in new.dump().items() if value != was[name]]
        return new == stock and len(changed) > 1  # one field alone is the GM's own typing

    if len(before.weapons) != len(sheet.weapons) or before.dr != sheet.dr:
        return sheet.weapons
    both = zip(before.weapons, sheet.weapons, strict=True)
    return tuple(
        in_armour(new, sheet.dr) if is_refilled(old, new) and old not in sheet.weapons else new for old, new in both
    )


def _worn(who: Fighter, dr: int | None) -> _Armour | None:
    """Only characters are the quicker for wearing none."""
    return _BY_DR[0]._replace(initiative=0) if dr == 0 and kind_of(who) == "monster" else _BY_DR.get(dr)


def _in_other_armour(who: Fighter, sheet: Sheet) -> Equipped[Sheet]:
    old, new = _worn(who, who.sheet.dr), _worn(who, sheet.dr)
    if not (old and new):
        dr = who.sheet.dr if new else sheet.dr
        unknown = f"{who.name}’s old armour" if dr is None else f"armour of DR {dr}"
        advice = f"Only DR is set: the tracker does not know what {unknown} does to defence, initiative and speed."
        return Equipped(sheet, "DR only", advice)
    defence, initiative, speed = new.defence - old.defence, new.initiative - old.initiative, new.speed - old.speed
    changed = sheet.replace(
        defence=_plus(sheet.defence, defence),
        initiative=_plus(sheet.initiative, initiative),
        weapons=tuple(_slowed(each, speed) for each in sheet.weapons),
    )
    effects = (
        ("DR", (sheet.dr or 0) - (who.sheet.dr or 0), True),
        ("defence", defence, changed.defence != sheet.defence),
        ("initiative", initiative, changed.initiative != sheet.initiative),
        ("melee speed", speed, changed.weapons != sheet.weapons),
    )
    said = ", ".join(f"{name} {signed(by)}" for name, by, applied in effects if applied)
    taken = f"{who.name}’s numbers were taken to include {old.name}, by their worn DR of {who.sheet.dr}."
    return Equipped(changed, said, taken)


def _plus(number: int | None, more: int) -> int | None:
    return None if number is None else number + more


def _slowed(weapon: Weapon, seconds: int) -> Weapon:
    if weapon.missile:
        return weapon
    speed, jab = (each and max(each + seconds, 1) for each in (weapon.speed, weapon.jab))
    return weapon.replace(speed=speed, jab=jab)
