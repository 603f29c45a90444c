"""Soaking damage, losing Wounds, and critical damage."""

from dataclasses import dataclass

from tracker.dice import parse
from tracker.engine.forms import Field
from tracker.engine.sums import Missing, Part, Sum
from tracker.rules.dark_heresy import locations
from tracker.rules.dark_heresy.locations import Location
from tracker.rules.dark_heresy.names import CRITICAL_EFFECT, UNCONSCIOUS
from tracker.rules.dark_heresy.sheet import DamageType, Fighter, Place, Scene, is_minor, missing_stat

DEADLY_CRITICAL = 10


@dataclass(frozen=True, slots=True)
class Blow:
    """One hit as it arrives, before armour."""

    raw: int
    type: DamageType
    location: Location
    pen: int | Missing = 0
    fury: bool = False
    ignores_armour: bool = False
    ignores_cover: bool = False


def land(scene: Scene, victim: Fighter, blow: Blow, attacker: Fighter | None = None, opening: str = "") -> int:
    """Soak a blow and take what is left. `opening` starts the log's sentence."""
    victim, place = scene.now(victim), blow.location.place
    scene.struck[victim.id] = place
    behind_cover = not blow.ignores_cover and locations.strikes_cover(scene, victim, blow.location)
    taken = scene.figure("wounds", victim, "Wounds lost", _soak(scene, victim, blow, behind_cover))
    if behind_cover:
        _wear_cover(scene, victim, blow.raw)
    scratch = blow.fury and not taken and scene.questions[-1].source != "overruled"
    result = "1 damage from Righteous Fury" if scratch else f"{taken} damage" if taken else "no damage"
    scene.say(f"{opening or f'{victim.name} is hit in the {place}'}: {result}.")
    lose_wounds(scene, victim, 1 if scratch else taken, blow.type, place)
    if blow.fury and taken:
        _righteous_fury(scene, attacker or victim, scene.now(victim), blow)
    return 1 if scratch else taken


def _soak(scene: Scene, victim: Fighter, blow: Blow, behind_cover: bool) -> Sum:
    bonus = victim.sheet.bonus("T")
    toughness = Part("Toughness", None if bonus is None else -bonus, missing=missing_stat(victim, "T"))
    armour = [] if blow.ignores_armour else _armour(victim, blow.location.place, behind_cover)
    # Penetration can only cancel armour that counts, so the GM's clicks are read first.
    tuned = scene.tune("wounds", Sum(tuple(armour))).parts[: len(armour)]
    points = -sum(part.value or 0 for part in tuned if not part.off)
    if points and isinstance(blow.pen, Missing):
        armour.append(Part("Pen", None, missing=blow.pen))
    elif points and isinstance(blow.pen, int) and blow.pen:
        armour.append(Part("Pen", min(blow.pen, points)))
    return Sum((Part(blow.type.title(), blow.raw, "base"), *armour, toughness), least=0)


def _armour(victim: Fighter, place: Place, behind_cover: bool) -> list[Part]:
    worn = victim.sheet.armour_on(place)
    some_known = any(points is not None for points in victim.sheet.armour.values())
    field = Field(f"sheet.armour.{place}", f"Armour, {place}") if some_known else Field("sheet.armour.all", "Armour")
    parts = [] if worn == 0 else [Part("Armour", None if worn is None else -worn, missing=Missing(victim.id, field))]
    if behind_cover and (cover := locations.cover_of(victim)):
        parts.append(Part("Cover (stale)" if cover.stale else "Cover", -cover.level))
    return parts


def _wear_cover(scene: Scene, victim: Fighter, raw: int) -> None:
    cover = locations.cover_of(victim)
    if cover and raw > cover.level > 1:
        scene.give(victim, cover.name, cover.level - 1, cover.timer, stale=cover.stale)
    elif cover and raw > cover.level:
        scene.clear(victim, cover.name)


def lose_wounds(scene: Scene, victim: Fighter, amount: int, type: DamageType | None = None, place: str = "") -> None:
    """What goes past Wounds is critical damage, kept as one running total."""
    victim = scene.now(victim)
    absorbed = amount if victim.health is None else min(amount, max(victim.health, 0))
    scene.change(victim, damage=victim.damage + absorbed)
    if amount == absorbed:
        return
    total = victim.sheet.critical + amount - absorbed
    scene.change_sheet(victim, critical=total)
    scene.say(f"Critical damage {total}" + (f" ({type.title()}, {place})." if type else "."))
    if total >= DEADLY_CRITICAL or is_minor(victim):
        drop(scene, victim, dead=total >= DEADLY_CRITICAL)
    elif victim.status != "dead":
        _effect_due(scene, victim, total, type, place)


def drop(scene: Scene, victim: Fighter, dead: bool) -> None:
    status = scene.now(victim).status
    if status == "dead" or (status == "down" and not dead):
        return
    scene.change(victim, status="dead" if dead else "down")
    if dead or is_minor(victim):
        scene.drop_due(victim)
    scene.say(f"{victim.name} is {'dead' if dead else 'down'}.")


def _righteous_fury(scene: Scene, attacker: Fighter, victim: Fighter, blow: Blow) -> None:
    if victim.status == "dead" or (is_minor(victim) and not victim.fighting):
        return
    roll = scene.roll("fury", attacker, "Righteous Fury", parse("1d5"))
    roll.explain(f"A level {roll.number} critical effect, not added to the total.")
    scene.say(f"Righteous Fury: a level {roll.number} critical effect.")
    _effect_due(scene, victim, roll.number, blow.type, blow.location.place)


def _effect_due(scene: Scene, victim: Fighter, level: int, type: DamageType | None, place: str) -> None:
    table = f" ({type.title()}, {place.split()[-1]})" if type else ""
    scene.fall_due(victim, CRITICAL_EFFECT, f"Critical {level}{table}")


def heal(scene: Scene, who: Fighter, amount: int) -> None:
    """Critical damage heals first. Someone whom it dropped gets up once it is gone."""
    critical = min(amount, who.sheet.critical)
    scene.change_sheet(who, critical=who.sheet.critical - critical)
    healed = scene.change(who, damage=max(who.damage - (amount - critical), 0))
    if who.status == "down" and critical and not healed.sheet.critical and not who.has(UNCONSCIOUS):
        scene.change(who, status="fighting")
        scene.say(f"{who.name} is back in the fight.")
