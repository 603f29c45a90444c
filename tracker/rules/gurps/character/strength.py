"""What ST gives: thrust and swing, Basic Lift, encumbrance and a bow's range."""

from functools import lru_cache

from tracker.dice import Dice, Die, parse
from tracker.dice.notation import MOST_DICE
from tracker.rules.gurps.character.sheet import ST_BASED, Sheet, Weapon

ENCUMBRANCE = ("None", "Light", "Medium", "Heavy", "Extra-heavy")
_LOAD_LIMITS = (1, 2, 3, 6)  # the most for each level, times Basic Lift; anything more is extra-heavy
_BOW_RANGES = {"Bow": (15, 20), "Crossbow": (20, 25)}  # 1/2D and Max of the stock weapons, times ST
_STOCK_ST = 11  # for which the stock list gives them
# The damage table, by the lowest ST that gives each entry.
_THRUST = {
    0: "1d-6", 3: "1d-5", 5: "1d-4", 7: "1d-3", 9: "1d-2", 11: "1d-1", 13: "1d", 15: "1d+1", 17: "1d+2",
    19: "2d-1", 21: "2d", 23: "2d+1", 25: "2d+2", 27: "3d-1", 29: "3d", 31: "3d+1", 33: "3d+2",
    35: "4d-1", 37: "4d", 39: "4d+1", 45: "5d", 50: "5d+2", 55: "6d", 60: "7d-1",
}  # fmt: skip
_SWING = {
    0: "1d-5", 3: "1d-4", 5: "1d-3", 7: "1d-2", 9: "1d-1", 10: "1d", 11: "1d+1", 12: "1d+2",
    13: "2d-1", 14: "2d", 15: "2d+1", 16: "2d+2", 17: "3d-1", 18: "3d", 19: "3d+1", 20: "3d+2",
    21: "4d-1", 22: "4d", 23: "4d+1", 24: "4d+2", 25: "5d-1", 26: "5d", 27: "5d+1", 29: "5d+2",
    31: "6d-1", 33: "6d", 35: "6d+1", 37: "6d+2", 39: "7d-1", 45: "7d+1", 50: "8d-1", 55: "8d+1", 60: "9d",
}  # fmt: skip


@lru_cache(maxsize=256)
def thrust_and_swing(st: int) -> tuple[Dice, Dice]:
    """From the table, up to 8d and 10d at ST 70. Every 10 ST after that adds a die to both."""
    if st >= 70:
        more = (st - 70) // 10
        return Dice((Die(6),) * min(8 + more, MOST_DICE), 0), Dice((Die(6),) * min(10 + more, MOST_DICE), 0)
    return _look_up(_THRUST, st), _look_up(_SWING, st)


def _look_up(table: dict[int, str], st: int) -> Dice:
    return parse(table[max((least for least in table if least <= st), default=0)])


def basic_lift(st: int) -> float:
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift


def encumbrance(sheet: Sheet) -> int:
    if sheet.encumbrance is not None or sheet.load is None or (st := sheet.score("ST")) is None:
        return sheet.encumbrance or 0
    return encumbrance_by(sheet.load, basic_lift(st))


@lru_cache(maxsize=256)
def encumbrance_by(load: float, lift: float) -> int:
    levels = (level for level, times in enumerate(_LOAD_LIMITS) if load <= round(times * lift, 1))
    return next(levels, len(_LOAD_LIMITS))


def with_bows_fitted(sheet: Sheet, before: Sheet | None) -> Sheet:
    """A stock bow's range follows its owner's ST, as its damage does. A range that the GM has typed is left alone."""
    if not (st := sheet.score("ST")):
        return sheet
    had = {each.name: before.score("ST") for each in before.weapons} if before else {}
    weapons = tuple(_fitted(each, had.get(each.name) or _STOCK_ST, st) for each in sheet.weapons)
    return sheet if weapons == sheet.weapons else sheet.replace(weapons=weapons)


def bow_ranges(name: str, st: int | None) -> dict[str, int]:
    """The ranges of the stock weapon of this name, if they go by ST and that is known."""
    if name not in _BOW_RANGES or not st:
        return {}
    half, most = _BOW_RANGES[name]
    return {"half_damage": half * st, "max_range": most * st}


def _fitted(weapon: Weapon, old_st: int, st: int) -> Weapon:
    is_stock = bow_ranges(weapon.name, old_st) == {"half_damage": weapon.half_damage, "max_range": weapon.max_range}
    goes_by_st = is_stock and ST_BASED.fullmatch(weapon.damage or "")
    return weapon.replace(**bow_ranges(weapon.name, st)) if goes_by_st else weapon
