"""What a party member takes from one fight into the next."""

from collections.abc import Collection, Mapping
from typing import Generic, NamedTuple

from tracker.engine.state.fighter import Fighter, S
from tracker.engine.state.values import Option

WOUNDS, FATIGUE, AMMUNITION, FATE, BREAKAGES = "Wounds", "Fatigue", "Ammunition", "Fate", "Breakages"
REST = "Rest"  # the id of the action by which days heal, in every game


class Lasting(NamedTuple):
    """Where a game keeps one of those. Damage and death go with Wounds in every game."""

    fields: tuple[str, ...] = ()  # on the sheet
    conditions: tuple[str, ...] = ()  # how their names start
    label: str = ""  # for the first of the fields, if it is worth showing
    weapon_fields: tuple[str, ...] = ()


class CarryOver(Generic[S]):
    """A game sorts every field of its sheet into one of three lists."""

    kept: tuple[str, ...]  # the character's own numbers
    lasting: Mapping[str, Lasting]  # carried, unless the GM says that the party has recovered
    reset: tuple[str, ...]  # means something only within one fight
    bookkeeping: tuple[str, ...] = ()  # lasting fields that only track healing, which health tells well enough
    labels: Mapping[str, str] = {}  # the GM's words for fields whose names would not do
    resting_alone: Mapping[str, Option] = {}  # the options that keep the game's Rest to those who are named

    def carried(self, fighter: Fighter[S], carry: Collection[str]) -> Fighter[S]:
        """The fighter as they would start the next fight. `carry` names the parts of `lasting` that they keep."""
        old, chosen = fighter.sheet, [each for name, each in self.lasting.items() if name in carry]
        fields = [*self.kept, *(name for each in chosen for name in each.fields)]
        sheet = type(old)().replace(**{name: getattr(old, name) for name in fields})
        starts = tuple(start for each in chosen for start in each.conditions)
        conditions = (each for each in fighter.conditions if each.name.startswith(starts) and not each.timer)
        rested = fighter.replace(
            sheet=_with_weapons(sheet, old, [name for each in chosen for name in each.weapon_fields]),
            damage=fighter.damage if WOUNDS in carry else 0,
            status="fighting",
            hidden=False,
            conditions=tuple(each.replace(source=None, against=None, stale=False) for each in conditions),
        )
        after = self.recovered(rested, fighter, carry)
        return after.replace(status="dead") if fighter.status == "dead" else after

    def needs_rest(self, fighter: Fighter[S]) -> bool:
        """Whether they are hurt or tired, or have spent spells that only rest brings back."""
        fatigue = self.lasting.get(FATIGUE, Lasting())
        spent = any(getattr(fighter.sheet, name) for name in fatigue.fields)
        return fighter.damage > 0 or spent or any(map(fighter.has, fatigue.conditions))

    def lasting_harm(self, fighter: Fighter[S]) -> str:
        """What their health does not show, such as “critical damage 3”."""
        wounds = self.lasting.get(WOUNDS)
        amount = getattr(fighter.sheet, wounds.fields[0]) if wounds and wounds.label else 0
        return f"{wounds.label} {amount}" if wounds and amount else ""

    def recovered(self, rested: Fighter[S], before: Fighter[S], carry: Collection[str], /) -> Fighter[S]:
        """The game's own part: who stays down, who wakes, and what is refreshed."""
        return rested

    def repacked(self, carried: Fighter[S], saved: Fighter[S], /) -> Fighter[S]:
        """The game's own part where the library knew them before the fight: what goes back to how it was."""
        return carried


def _with_weapons(sheet: S, old: S, carried: list[str]) -> S:
    """Each weapon is in working order and loaded, but for the fields that are carried."""
    pairs = zip(getattr(old.fresh(), "weapons", ()), getattr(old, "weapons", ()), strict=True)
    weapons = (fresh.replace(**{name: getattr(used, name) for name in carried}) for fresh, used in pairs)
    return sheet.replace(weapons=tuple(weapons))
