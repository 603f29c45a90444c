"""What a step changed about a fighter, and the figures that a script reads."""

from tracker.engine.state.values import Scalar
from tracker.rules.d100 import halves, sheet_weapons
from tracker.rules.wfrp.actions import recovery
from tracker.rules.wfrp.character import profile
from tracker.rules.wfrp.character.sheet import FIRE_MODES, Fight, Fighter
from tracker.rules.wfrp.harm import wounds


def changes(before: Fighter, after: Fighter) -> list[str]:
    old, new = before.sheet, after.sheet
    what = sheet_weapons.changes(old.weapons, new.weapons)
    for was, now in zip(old.weapons, new.weapons, strict=False):
        if was.mode != now.mode and was.name == now.name:
            what.append(f"{now.name} on {FIRE_MODES[now.mode].lower()}")
        if was.hand != now.hand and was.name == now.name:
            what.append(f"{now.name} {'stowed' if now.hand == 'stowed' else 'in hand'}")
    if (had := profile.fortune_left(before)) and (has := profile.fortune_left(after)) not in (None, had):
        what.append(f"Fortune {had} → {has}")
    if None not in (points := (old.stats.get("IP"), new.stats.get("IP"))) and points[0] != points[1]:
        what.append(f"Insanity Points {points[0]} → {points[1]}")
    if new.task and new.task != old.task:
        what.append(f"{new.task.label} {new.task.done}/{new.task.of}")
    if new.turn.delayed and not old.turn.delayed:
        what.append("delays a half action")
    if new.turn.reactions > old.turn.reactions:
        what.append("reaction spent")
    return what + halves.changes(old.turn.halves, new.turn.halves)


def states(fight: Fight, who: Fighter) -> dict[str, str]:
    return {"Heavily wounded": "Heal restores less"} if wounds.is_heavily_wounded(who) else {}


def figures(fight: Fight, who: Fighter) -> dict[str, Scalar | None]:
    return {
        "criticals": who.sheet.criticals,
        "recent": recovery.pool(who),
        "fortune": profile.fortune_left(who),
        "fate": who.sheet.stats.get("FP"),
    }
