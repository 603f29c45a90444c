"""The Cast action: choosing a spell, the time that it takes, and keeping it through an interruption."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tracker.engine.homebrew import own_targets, spells
from tracker.engine.rolls.forms import Field, Pick
from tracker.engine.rolls.sums import Missing, Part
from tracker.engine.ruleset import ground_rules
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import distance_to_go
from tracker.engine.state.fighter import KnownSpell
from tracker.engine.state.homebrew import CustomAction
from tracker.engine.state.values import Option
from tracker.engine.state.words import counted
from tracker.rules.d100.ground import reach
from tracker.rules.wfrp.actions import skills, turn
from tracker.rules.wfrp.attack import cover
from tracker.rules.wfrp.attack.measuring import SCALE
from tracker.rules.wfrp.character import names, states
from tracker.rules.wfrp.character.sheet import MOST_SCORE, ActionContext, Fight, Fighter, Scene, Task, missing_stat
from tracker.rules.wfrp.magic import casting_roll, effects, figures
from tracker.rules.wfrp.magic.casting_roll import MOST_DICE
from tracker.rules.wfrp.magic.figures import MAGIC
from tracker.rules.wfrp.rolls import checks

_CHANNELLING = "Channelling"


class _Casting(NamedTuple):
    """A spell's figures: the sheet's, or else those typed in the draft."""

    name: str
    number: int | None
    halves: int
    effect: CustomAction | None


def _casting(context: ActionContext) -> _Casting:
    known = spells.chosen(context) or KnownSpell(name="a spell", damage=context.number("damage"))
    effect = spells.taught(context)
    if known.damage is not None:
        effect = effects.with_damage(effect, known.name, known.damage)
    number = context.number("number") if known.level is None else known.level
    return _Casting(known.name, number, figures.half_actions(known.time) or context.number("halves") or 1, effect)


def _under_way(context: ActionContext) -> Task | None:
    return turn.task_under_way(context, names.CAST, "spell")


def _time(context: ActionContext) -> int:
    halves = _casting(context).halves
    return halves + 1 if context.flag("channel") else halves


def _cast(scene: Scene, context: ActionContext) -> None:
    who, spell, begun = context.actor, _casting(context), _under_way(context)
    _note_what_is_unknown(scene, context, spell)
    _keep_what_was_typed(scene, context)
    owes_a_test = any(due.action == names.KEEP_CASTING for due in scene.fight.due_of(who.id))
    scene.drop_due(who, names.KEEP_CASTING)
    if begun and owes_a_test and not _keeps_casting(scene, who):
        return
    fresh = Task(action=names.CAST, label=f"Casting {spell.name}", done=0, of=_time(context))
    if not turn.finishes(scene, context, begun, fresh):
        return
    scene.title, boosts = f"{who.name} casts", _boosts(scene, context)
    if not casting_roll.roll(scene, "casting", who, spell.name, spell.number, boosts, context.number("dice")):
        return
    if spell.effect:
        effects.follow(scene, who, spells.targets(context), spell.effect)
    elif spells.chosen(context):
        spells.say_untaught(scene, MAGIC)


def _note_what_is_unknown(scene: Scene, context: ActionContext, spell: _Casting) -> None:
    """The GM can say whether a roll was enough, and sees the time that is taken. Odds and forecasts must not guess."""
    who, known = context.actor, spells.chosen(context)
    if spell.number is None:
        in_draft = Missing(who.id, Field("number", "spell: casting number"), is_input=True)
        scene.goes_without(spells.missing(who, known, "level", "casting number") if known else in_draft)
    if known and not (scene.attended or figures.half_actions(known.time)):
        scene.lacks(spells.missing(who, known, "time", "casting time"))


def _keep_what_was_typed(scene: Scene, context: ActionContext) -> None:
    """The sheet keeps a figure that it lacked, and the pair a distance."""
    who, typed = context.actor, context.fitting
    if known := spells.chosen(context):
        filled = known.replace(level=_casting(context).number)
        if "halves" in typed and not known.time:
            filled = filled.replace(time=counted(_casting(context).halves, "half action"))
        scene.change(who, spells=tuple(filled if each is known else each for each in who.spells))
    if "distance" in typed and (target := context.fighter("target")):
        scene.change_pair(who, target, distance=context.distance(), stale=False)


def _boosts(scene: Scene, context: ActionContext) -> list[Part]:
    who, parts = context.actor, []
    if context.flag("channel"):
        result = checks.of_skill(scene, "channelling", who, checks.advanced(who, _CHANNELLING, "WP"))
        if result.passed:
            parts.append(Part(_CHANNELLING, who.sheet.stats.get("Mag"), missing=missing_stat(who, "Mag")))
    return parts + ([Part("Ingredient", bonus)] if (bonus := int(context.text("ingredient"))) else [])


def _keeps_casting(scene: Scene, who: Fighter, *difficulty: Part) -> bool:
    kept = checks.of_skill(scene, "concentration", who, checks.advanced(who, _CHANNELLING, "WP"), *difficulty).passed
    if not kept:
        scene.change_sheet(who, task=None)
        scene.report("other", who, what="spell fails")
    scene.say(f"{who.name} {'holds on to' if kept else 'loses'} the spell.")
    return kept


def _keep_casting(scene: Scene, context: ActionContext) -> None:
    context.owed("test of concentration")
    _keeps_casting(scene, context.actor, *skills.difficulty(context))


def _range(context: ActionContext) -> int | None:
    yards = spells.detail(MAGIC, spells.taught(context), "range")
    return yards if isinstance(yards, int) else None


def _cannot_reach(context: ActionContext) -> str | None:
    effect, target = _casting(context).effect, context.fighter("target")
    if not (effect and _is_aimed(context)):
        return None
    if (yards := _range(context)) is not None and (distance_to_go(context) or 0) > yards:
        return f"{effect.name} reaches {yards} yd at most"
    is_missile = spells.detail(MAGIC, effect, "delivery") == figures.MISSILE
    return cover.out_of_sight(context.fight, context.actor, target) if target and is_missile else None


def ground_objection(context: ActionContext) -> str | None:
    """A touch needs its target in reach, and any other spell needs them in sight."""
    if not _is_aimed(context):
        return None
    if context.fighter("target") and spells.detail(MAGIC, _casting(context).effect, "delivery") == figures.TOUCH:
        return ground_rules.out_of_reach(context, (), reach(SCALE), SCALE)
    return spells.out_of_sight(context)


def _why_not(context: ActionContext) -> str | None:
    who, magic = context.actor, context.actor.sheet.stats.get("Mag")
    if reason := casting_roll.cannot_cast(who) or _cannot_reach(context):
        return reason
    if magic is not None and (context.number("dice") or 0) > magic:
        return f"{who.name} rolls {magic} dice at most"
    untaught = context.flag("channel") and not checks.is_trained(who, _CHANNELLING) and not states.is_blank(who)
    return f"{who.name} lacks the {_CHANNELLING} skill" if untaught else None


def _can_cast(_: Fight, who: Fighter) -> bool:
    return bool(who.spells or who.sheet.stats.get("Mag"))


def _resumable(spec: Input) -> Input:
    """The same input, except that a casting under way defaults to the value that it began with."""

    def default(context: ActionContext) -> Option:
        task = context.actor.sheet.task
        if not task or task.action != names.CAST or (spec.name != "spell" and not _under_way(context)):
            return spec.default_in(context)
        described = spec(context)
        begun, offered = task.values.get(spec.name), {each.id for each in described.options}
        if isinstance(begun, tuple):
            still = tuple(each for each in begun if each in offered)
            return still if still and described.kind == "fighters" else described.default
        return begun if not offered or (begun in offered and described.kind != "fighters") else described.default

    return replace(spec, default=default)


def _is_unlisted(context: ActionContext) -> bool:
    return spells.chosen(context) is None


def _figure(name: str, label: str, default: int | None, least: int, lacks: Callable[[KnownSpell], bool]) -> Input:
    """A number that is asked only where the sheet does not give it."""

    def shown(context: ActionContext) -> bool:
        return not (known := spells.chosen(context)) or lacks(known)

    return Input(name, label, "number", default, shown=shown, remembered=_is_unlisted, bounds=(least, MOST_SCORE))


def _is_aimed(context: ActionContext) -> bool:
    effect = _casting(context).effect
    return effect is not None and effect.targets != "self"


def _usual_target(context: ActionContext) -> Option:
    """Nobody's row is marked for a spell that the tracker aims at nobody."""
    if not _is_aimed(context):
        return None
    if not spells.taught(context):
        return own_targets.likeliest(context)
    return spells.usual_target(context, spells.gives(context, names.FLYING) or None)


def _all_dice(context: ActionContext) -> int | None:
    return min(context.actor.sheet.stats.get("Mag") or 0, MOST_DICE) or None


_INGREDIENTS = (Pick("0", "None"), *(Pick(str(bonus), f"+{bonus}") for bonus in (1, 2, 3)))
_INPUTS = (
    spells.spell_input(MAGIC),
    _figure("number", "Casting number", None, 0, lambda known: known.level is None),
    _figure("halves", "Half actions", 1, 1, lambda known: not figures.half_actions(known.time)),
    _figure("damage", "Missile Damage", None, 0, lambda _: False),
    replace(spells.target_input, default=_usual_target, shown=_is_aimed),
    Input(
        "distance",
        "Distance",
        "distance",
        distance_to_go,
        note="yd",
        shown=lambda context: _is_aimed(context) and _range(context) is not None,
    ),
    Input("dice", "Dice", "number", _all_dice, bounds=(1, MOST_DICE)),
    Input("ingredient", "Ingredient", "choice", "0", _INGREDIENTS),
    Input("channel", "Channel", "flag", False, shown=lambda context: not _under_way(context)),
)

ACTIONS = (
    turn.action(
        names.CAST,
        turn.Cost(lambda context: turn.instalment(context, _under_way(context), _time(context))),
        "The casting roll comes with the last half action. Channelling takes one more.",
        _cast,
        tuple(map(_resumable, _INPUTS)),
        _why_not,
        common=_can_cast,
        habitual=True,
    ),
    Action(
        names.KEEP_CASTING,
        "",
        "Hurt in mid-spell: Channelling, as hard as you judge it, or the spell is lost.",
        _keep_casting,
        (skills.difficulty_input,),
    ),
    *casting_roll.ACTIONS,
)
