"""What every game's Cast shares: picking a spell and its targets, and doing what the GM has taught it to do.

The caster's figures (skill, cost, time) are a `KnownSpell` on the sheet. What the spell does is a `CustomAction` in
`Homebrew.spells`, which runs as the GM's own actions do, once it is scaled to the casting's power.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from tracker.dice import Dice, parse
from tracker.engine.homebrew import own_effects, own_targets
from tracker.engine.homebrew.support import Magic
from tracker.engine.rolls.forms import InputKind, Pick
from tracker.engine.rolls.sums import Missing, Part, missing_field
from tracker.engine.ruleset import ground_rules
from tracker.engine.ruleset.actions import ActionContext, Input
from tracker.engine.ruleset.inputs import everyone
from tracker.engine.ruleset.scene import Scene
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, KnownSpell
from tracker.engine.state.homebrew import CustomAction, PerPower
from tracker.engine.state.values import Option, Scalar, fold

CAST = "Cast"
UNLISTED = "Other spell"
"""The id of the choice for a spell that is not on the sheet."""


def has_spells(_: Fight, who: Fighter) -> bool:
    return bool(who.spells)


def known(who: Fighter, name: str) -> KnownSpell | None:
    return next((each for each in who.spells if each.name == name), None)


def chosen(context: ActionContext) -> KnownSpell | None:
    """The spell that a Cast names. None for one that is not on the sheet."""
    return known(context.actor, context.text("spell"))


def taught(context: ActionContext) -> CustomAction | None:
    """What the spell that a Cast names does, if the GM has said."""
    return context.fight.homebrew.spell(context.text("spell"))


def is_untaught(magic: Magic | None, fight: Fight, spell: KnownSpell) -> bool:
    """Whether nothing says what it does: neither the GM, nor a Damage on the sheet in a game that goes by one."""
    has_damage = spell.damage is not None and magic and any(each.path == "damage" for each in magic.figures)
    return not (has_damage or fight.homebrew.spell(spell.name))


def missing(who: Fighter, spell: KnownSpell, field: str, label: str, signed: bool = False) -> Missing:
    """What to ask for when the sheet lacks one of a spell's figures."""
    path = f"spells.{who.spells.index(spell)}.{field}"
    return missing_field(
        who.id, path, f"{spell.name}: {label}", "number" if field == "level" else "text", signed=signed
    )


def detail(magic: Magic, spell: CustomAction | None, name: str) -> Scalar | None:
    """The GM's answer to one of the game's own questions about a spell, or else the form's default."""
    default = next(each.default for each in magic.details if each.name == name)
    assert not isinstance(default, tuple)
    return spell.details.get(name, default) if spell else default


def spell_input(magic: Magic) -> Input:
    def options(context: ActionContext) -> tuple[Pick, ...]:
        names = dict.fromkeys(each.name for each in context.actor.spells)
        return (*(Pick(name, name) for name in names), Pick(UNLISTED, f"Other {magic.noun}"))

    def usual(context: ActionContext) -> str:
        """The first that has been taught, since those are the ones that a GM uses in a fight."""
        listed = [each.name for each in context.actor.spells]
        return next(filter(context.fight.homebrew.spell, listed), next(iter(listed), UNLISTED))

    return Input("spell", magic.noun.title(), "choice", usual, options, shown=_lists_any, remembered=True)


def _lists_any(context: ActionContext) -> bool:
    return bool(context.actor.spells)


def _aimed_at(context: ActionContext) -> str:
    return spell.targets if (spell := taught(context)) else "one"


def _target_kind(context: ActionContext) -> InputKind:
    return "fighters" if _aimed_at(context) == "many" else "fighter"


def gives(context: ActionContext, *conditions: str) -> bool:
    """Whether the spell that a Cast names has been taught to give one of these."""
    spell = taught(context)
    return bool(spell and spell.condition and fold(spell.condition.name) in map(fold, conditions))


def usual_target(context: ActionContext, seems_kind: bool | None = None) -> Option:
    """An untaught spell may be no attack, so it is on the caster until the GM has aimed it at someone."""
    if spell := taught(context):
        return own_targets.usual(context, spell, seems_kind)
    if context.given.get("distance"):  # then it is for someone else
        return own_targets.likeliest(context)
    habit = context.actor.habit
    cast_last = (
        habit and habit.action == CAST and chosen(context) and habit.values.get("spell") == context.text("spell")
    )
    last = context.fight.fighters.get(str(habit.values.get("target"))) if habit and cast_last else None
    return last.id if last and last.fighting and not last.hidden else context.actor.id


target_input = Input(
    "target",
    lambda context: "Targets" if _aimed_at(context) == "many" else "Target",
    _target_kind,
    usual_target,
    everyone,
    shown=lambda context: _aimed_at(context) != "self",
    remembered=True,
)
"""Follows `spell_input`, and takes one fighter, several or none, as the spell was taught."""


def targets(context: ActionContext) -> list[Fighter]:
    return own_targets.chosen(context, _aimed_at(context))


def out_of_sight(context: ActionContext) -> str | None:
    """The ground's objection to a spell that is aimed at someone behind a wall."""
    return None if _aimed_at(context) == "self" else ground_rules.out_of_sight(context)


@dataclass(frozen=True, slots=True)
class Scaled:
    """A taught spell at one casting's power."""

    spell: CustomAction  # its dice, kind of hit and condition hold the power
    adds: tuple[Part, ...]  # the flat damage or healing that the power brings, kept apart so that the draft shows it


def scaled(magic: Magic, spell: CustomAction, power: int) -> Scaled:
    per = spell.per_power or PerPower()
    power = max(power, 0)
    each = parse(per.dice or "0")
    adds = (Part("Power", each.modifier * power, wording=f"{magic.power} {power}"),) if each.modifier else ()
    condition = spell.condition and spell.condition.replace(
        level=_grown(spell.condition.level, per.level, power), lasts=_grown(spell.condition.lasts, per.lasts, power)
    )
    dice = _grown(spell.dice, per.dice and str(Dice(each.dice)), power)
    hit = with_power(magic, spell.hit, power)
    return Scaled(spell.replace(dice=dice, hit=hit, condition=condition, per_power=None), adds)


def _grown(base: str | None, each: str | None, times: int) -> str | None:
    """`base` with `each` added so many times. Dice are added as dice, and never rolled once and multiplied."""
    if not each:
        return base
    start, step = parse(base or "0"), parse(each)
    more = [die for die, run in groupby(step.dice) for _ in range(len(list(run)) * times)]
    return str(Dice((*start.dice, *more), start.modifier + step.modifier * times))


def with_power(magic: Magic, hit: str, power: int) -> str:
    """A kind of hit with the power worked out, so that “energy pen 2×PR” is “energy pen 6” at PR 3."""
    return re.sub(times_power(magic), lambda match: str(int(match[1] or 1) * power), hit, flags=re.IGNORECASE)


def times_power(magic: Magic) -> str:
    """The pattern of “PR” or “2×PR”, with the multiple as its group."""
    return rf"(?:(\d{{1,4}}) ?[x×*] ?)?(?<![a-wyz]){re.escape(magic.power)}\b"


def take_effect(scene: Scene, caster: Fighter, target: Fighter, spell: Scaled) -> None:
    """On one target who has not resisted or dodged. Call it within the target's id."""
    own_effects.affect(scene, caster, scene.now(target), spell.spell, *spell.adds)


def say_untaught(scene: Scene, magic: Magic) -> None:
    """Follows a successful casting whose effect the tracker does not know."""
    scene.say(f"The GM applies what the {magic.noun} does.")
