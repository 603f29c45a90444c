"""Criticals and fumbles. The tracker works out what to look up; the tables are the GM's own."""

from tracker.dice import parse
from tracker.engine.homebrew.own_effects import look_up
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.actions import Action
from tracker.engine.ruleset.inputs import flag_input, number_input
from tracker.engine.state.words import listed
from tracker.rules.hackmaster.character import names
from tracker.rules.hackmaster.character.equipment import Weapon
from tracker.rules.hackmaster.character.sheet import ActionContext, Fighter, Scene
from tracker.rules.hackmaster.harm import trauma, wounds

# Each band of severity, from its lowest to its highest.
BANDS = ((-99, 10), (11, 15), (16, 20), (21, 25), (26, 30), (31, 40), (41, 50), (51, 999))
# The highest roll on the d10,000 for each location. Above these is the head.
_PLACES = ((2330, "leg"), (3500, "trunk"), (6220, "arm"), (9100, "shoulder"), (9373, "neck"))
PLACES = (*(place for _, place in _PLACES), "head")
_HARMLESS_FUMBLE = 200  # or less
_D1000 = parse("1d1000")


def critical_table(place: str, kind: str) -> str:
    return f"Critical, {place}, {kind}"


def fumble_table(kind: str) -> str:
    return f"Fumble, {kind}"


def band_of(severity: int) -> str:
    (_, mildest), *between, (gravest, _) = BANDS
    if severity <= mildest:
        return f"up to {mildest}"
    return next((f"{low}–{high}" for low, high in between if severity <= high), f"over {gravest - 1}")


def critical(scene: Scene, attacker: Fighter, victim: Fighter, weapon: Weapon, parts: tuple[Part, ...]) -> None:
    """Roll the location and add up the severity.

    Each size of difference takes 1,000 off the d10,000: off the head's end for a smaller attacker, and off the foot's
    end for a larger one.
    """
    larger_by = attacker.sheet.size_rank - victim.sheet.size_rank
    sides = 10_000 - 1000 * abs(larger_by)
    die = parse(f"1d{sides}+{1000 * larger_by}" if larger_by > 0 else f"1d{sides}")
    roll = scene.roll("critical", attacker, "Critical", die)
    place = next((place for end, place in _PLACES if roll.number <= end), "head")
    roll.explain(f"{place.title()}.")
    severity = scene.figure("severity", victim, "Severity", Sum(parts))
    label = f"Critical: {place}, {weapon.type}, severity {severity} ({band_of(severity)})"
    scene.say(f"{label}.")
    if scene.now(victim).status != "dead" and not look_up(scene, victim, critical_table(place, weapon.type), severity):
        scene.fall_due(victim, names.LOOK_UP, label)


def fumble(scene: Scene, who: Fighter, weapon: Weapon, beaten_by: int) -> None:
    # A player calls the die alone, since they cannot know the defence that beat them.
    adds = scene.tune("fumble", Sum((Part(f"Beaten by {beaten_by}", 10 * beaten_by, on_top=True),)))
    roll = scene.roll("fumble", who, "Fumble", _D1000, adds=adds)
    if roll.number <= _HARMLESS_FUMBLE:
        roll.explain("Nothing more happens.")
        return
    again = 0 if roll.number <= 1100 else 2 if roll.number <= 1200 else 3
    table = "missile" if weapon.missile else "melee"
    roll.explain(f"Roll {again} times." if again else f"Look it up on the {table} table.")
    rolls = [scene.roll(f"fumble-{n + 1}", who, "Fumble", _D1000, purpose="fumble").number for n in range(again)]
    rolls = rolls or [roll.number]
    label = f"Fumble: {table} table, {listed(map(str, rolls))}"
    scene.say(f"{label}.")
    grave = [(index, number) for index, number in enumerate(rolls) if number > _HARMLESS_FUMBLE]
    found = [look_up(scene, who, fumble_table(table), number, f"table-{index}") for index, number in grave]
    if not all(found):
        scene.fall_due(who, names.LOOK_UP, label)


def _look_up(scene: Scene, context: ActionContext) -> None:
    due = context.owed("critical or fumble")
    who, extra, lost = context.actor, context.number("damage"), context.number("seconds")
    followed = [f"{amount} {what}" for amount, what in ((extra, "more damage"), (lost, "s lost")) if amount]
    followed += [name for name in ("prone", "dead") if context.flag(name)]
    scene.say(f"{who.name}, {due.label}: {listed(followed)}." if followed else f"{who.name}, {due.label}.")
    scene.routine = not followed  # the blow's own line has already said what to look up
    if extra:
        scene.report("harm", whom=who, what="mishap", amount=extra)
        wounds.take(scene, who, extra)
        trauma.after_typed_damage(scene, who, extra)
    if lost:
        scene.change(who, initiative=max(who.initiative or 0, scene.fight.time.now) + lost)
    if context.flag("prone"):
        scene.give(who, names.PRONE)
    if context.flag("dead"):
        scene.kill(who)


_FOLLOWED = (
    number_input("damage", "More damage"),
    number_input("seconds", "Seconds lost"),
    flag_input("prone", "Prone"),
    flag_input("dead", "Dead"),
)
ACTIONS = (
    Action(names.LOOK_UP, "", "Find this in your rulebook’s tables, and enter what follows.", _look_up, _FOLLOWED),
)
