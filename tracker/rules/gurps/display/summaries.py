"""Short accounts of a fighter, for the action panel, the log and scripts."""

from tracker.engine.ruleset.views import Pips
from tracker.engine.state.values import Scalar
from tracker.engine.state.words import plain
from tracker.rules.gurps.character import mobility, names
from tracker.rules.gurps.character.sheet import Fight, Fighter
from tracker.rules.gurps.display import row
from tracker.rules.gurps.turns import turn, weapons
from tracker.rules.gurps.turns.cards import CARDS


def maneuvers_left(fight: Fight, who: Fighter) -> Pips | None:
    return (
        Pips("Maneuver", turn.maneuvers_left(fight, who), turn.maneuvers(fight, who))
        if turn.on_turn(fight, who)
        else None
    )


def card_in_force(fight: Fight, who: Fighter) -> str | None:
    return name if (name := turn.in_force(who)) in CARDS and not fight.ended else None


def changes(before: Fighter, after: Fighter) -> list[str]:
    """What a step changed on the sheet, in a few words each."""
    old, new, what = before.sheet, after.sheet, []
    if old.fp_lost != new.fp_lost:
        known = old.fp is not None and new.fp is not None
        what.append(f"FP {plain(old.fp or 0)} → {plain(new.fp or 0)}" if known else f"FP lost {new.fp_lost}")
    just_taken = new.turn.taken and not old.turn.taken
    if new.maneuver.name not in ("", names.ATTACK) and (just_taken or old.maneuver != new.maneuver):
        what.append(row.maneuver_text(after))
    if new.charge and new.charge != old.charge:
        what.append(f"{new.charge.name} in hand, {new.charge.energy} energy")
    was_on, is_on = ({each.id: each.name for each in sheet.spells_on} for sheet in (old, new))
    what += [f"{name} on" for key, name in is_on.items() if key not in was_on]
    what += [f"{name} ends" for key, name in was_on.items() if key not in is_on]
    if old.weapons is not new.weapons and after.fighting:
        what += weapons.changes(old.weapons, new.weapons)
    if old.shield != new.shield and after.fighting:
        what.append(f"shield {new.shield}")
    if new.turn.shock > old.turn.shock and after.fighting:
        what.append(f"Shock {new.turn.shock} next turn")
    return what


def states(fight: Fight, who: Fighter) -> dict[str, str]:
    found = {}
    if halved := mobility.halved_by_wounds(fight, who):
        found["Reeling"] = f"half {' and '.join(halved)}"
    if turn.must_roll_to_stay_conscious(fight, who):
        found["Out of HP"] = "HT each turn to stay conscious"
    if mobility.tired(who):
        found["Tired"] = "half Move, Dodge and ST"
    if mobility.exhausted(who):
        found["Out of FP"] = "Will to take a maneuver"
    return found


def figures(fight: Fight, who: Fighter) -> dict[str, Scalar | None]:
    return {"speed": who.sheet.basic_speed, "fp": who.sheet.fp, "maneuver": row.maneuver_text(who) or None}
