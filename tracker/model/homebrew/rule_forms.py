"""The two small forms in which the GM makes an action or a condition."""

import re
from dataclasses import dataclass
from typing import Any

from tracker.dice import parse
from tracker.engine.game import Game
from tracker.engine.homebrew import spells
from tracker.engine.rolls.forms import DescribedInput, Pick
from tracker.engine.state.homebrew import CustomAction, CustomCondition, Infliction
from tracker.engine.state.values import Option
from tracker.engine.state.words import capitalised
from tracker.errors import Refusal
from tracker.model.drafts.draft import whole_number
from tracker.model.session.session import FightSession

Values = dict[str, Option]
EVERYONE = ""
_TARGETS = (Pick("one", "One"), Pick("many", "Several"), Pick("self", "Self"))
_EFFECTS = (Pick("hit", "A hit"), Pick("harm", "No soak"), Pick("heal", "Healing"))
_TERM = r"(?:\d*d(?:\d+|%)?(?:!?p)?|\d+)(?![a-z\d]|!p)"
_DICE_THEN_WORDS = re.compile(rf"({_TERM}(?:\s*[-+−–]\s*{_TERM})*)[\s,;]*([a-z(!].*)", re.IGNORECASE)
_TYPE_LETTER = re.compile(r"(?<=\d)(?=[erix]\b)", re.IGNORECASE)  # some books print it unspaced: 1d10+3R


@dataclass(frozen=True, slots=True)
class Form:
    """Each input's `default` is its starting value and its `note` the hint in an empty box."""

    title: str
    rows: tuple[tuple[DescribedInput, ...], ...]
    first: str = "name"  # the input that has the cursor


def _tests(session: FightSession, chosen: str) -> tuple[Pick, ...]:
    homebrew_support = session.game.homebrew_support
    known = [pick for fighter in (None, *session.fight.in_order()) for pick in homebrew_support.tests(fighter)]
    options = {pick.id: pick for pick in (Pick("", "None"), *known)}
    options.setdefault(chosen, Pick(chosen, chosen))  # a skill of someone who has since left
    return tuple(options.values())


def _text(name: str, label: str, value: object, hint: str = "") -> DescribedInput:
    return DescribedInput(name, label, "text", str(value or ""), note=hint)


def _number(name: str, label: str, value: int | str | None, hint: str = "0") -> DescribedInput:
    return DescribedInput(name, label, "number", str(value or ""), note=hint)


def action_form(session: FightSession, old: CustomAction | None, kept_on: str) -> Form:
    was, homebrew_support = old or CustomAction.unchecked(name=""), session.game.homebrew_support
    keepers = (
        Pick(EVERYONE, "Everyone in this game"),
        *(Pick(each.id, each.name) for each in session.fight.in_order()),
    )
    pools = ", ".join([*homebrew_support.pools, "any pool"])
    does = effect_inputs(session, was)
    rows = (
        (_text("name", "Name", was.name), DescribedInput("kept_on", "Kept for", "choice", kept_on, keepers)),
        (
            _number("time", homebrew_support.time_word.capitalize(), was.time),
            _number("cost", "Cost", was.cost),
            _text("paid_from", "Paid from", was.paid_from, pools),
            does["targets"],
        ),
        (
            DescribedInput("test", "Test", "choice", was.test, _tests(session, was.test)),
            _number("modifier", "Modifier", was.modifier),
            does["resist"],
            does["resist_modifier"],
        ),
        (does["dice"], does["effect"], does["hit"]),
        (does["condition"], does["level"], does["lasts"]),
    )
    return Form("Edit action" if old else "New action", rows)


def effect_inputs(session: FightSession, was: CustomAction) -> dict[str, DescribedInput]:
    """By name, the inputs for what an action or a spell does to its targets."""
    given = was.condition or Infliction.unchecked(name="")
    inputs = (
        DescribedInput("targets", "Targets", "choice", was.targets, _TARGETS),
        DescribedInput("resist", "Resisted by", "choice", was.resist, _tests(session, was.resist)),
        _number("resist_modifier", "Their modifier", was.resist_modifier),
        _text("dice", "Dice", was.dice, "none, or 2d6+1"),
        DescribedInput("effect", "Dealt as", "choice", was.effect, _EFFECTS),
        _text("hit", "Kind of hit", was.hit, session.game.health.hit_example.partition(" ")[2]),
        _text("condition", "Condition", given.name, "none, or any name"),
        _number("level", "Level", given.level, "1"),
        _number("lasts", f"{session.game.clock.unit.title()}s", given.lasts, "no end"),
    )
    return {each.name: each for each in inputs}


def _words(values: Values, *names: str) -> dict[str, Any]:
    return {name: str(values[name] or "").strip() for name in names}


def _numbers(values: Values, *names: str) -> dict[str, Any]:
    return {name: whole_number(text or "0") for name, text in _words(values, *names).items()}


def read_effect(game: Game, values: Values) -> dict[str, Any]:
    """The fields of a `CustomAction` that `effect_inputs` ask for."""
    name, level, lasts = _words(values, "condition", "level", "lasts").values()
    condition = Infliction(name=capitalised(name), level=level or None, lasts=lasts or None) if name else None
    dice, hit = dice_and_hit(game, *_words(values, "dice", "hit").values())
    words = _words(values, "targets", "resist", "effect")
    return words | _numbers(values, "resist_modifier") | {"dice": dice or None, "hit": hit, "condition": condition}


def dice_and_hit(game: Game, dice: str, hit: str) -> tuple[str, str]:
    """Damage may be typed whole, as a book prints it: what follows the dice in “1d10 E, Pen 4” is its kind of hit."""
    if printed := _DICE_THEN_WORDS.fullmatch(_TYPE_LETTER.sub(" ", dice)):
        dice, hit = printed[1], _both_hits(game, printed[2], hit)
    if dice:
        parse(dice)  # for its refusal, which is plainer than the value's own
    return dice, hit


def _both_hits(game: Game, after_dice: str, in_its_box: str) -> str:
    magic = game.homebrew_support.magic
    one, other = (
        game.health.read_hit(spells.with_power(magic, each, 1) if magic else each) for each in (after_dice, in_its_box)
    )
    if other.items() <= one.items():
        return after_dice
    if any(one[name] != other[name] for name in one.keys() & other.keys() if not isinstance(one[name], tuple)):
        raise Refusal(f"Dice says “{after_dice[:40]}”, but Kind of hit says “{in_its_box[:40]}”. Clear one of them.")
    return in_its_box if one.items() <= other.items() else f"{after_dice} {in_its_box}"


def read_action(game: Game, values: Values, old: CustomAction | None) -> CustomAction:
    words, numbers = _words(values, "name", "paid_from", "test"), _numbers(values, "time", "cost", "modifier")
    action = CustomAction(**words, **numbers, **read_effect(game, values))
    return old if old and old.replace(about="") == action else action  # a description holds only while nothing changes


def condition_form(session: FightSession, old: CustomCondition | None) -> Form:
    was = old or CustomCondition.unchecked(name="")
    modifiers = ", ".join(f"{test} {value:+}" for test, value in was.modifiers)
    turn = [_number("every", "Seconds a turn", was.every)] if session.game.clock.has_timeline else []
    example = session.game.homebrew_support.tests(None)[0].id
    rows = (
        (_text("name", "Name", was.name),),
        (_text("modifiers", "Modifiers to tests", modifiers, f"attack −2, defence −2, {example} +1, all −1"),),
        (
            _text("each_turn", "Dice each turn", was.each_turn, "none, or 1d5"),
            DescribedInput("heals", "Heals", "flag", was.heals),
            *turn,
        ),
        (
            DescribedInput("ends_on", "Ends on passing", "choice", was.ends_on, _tests(session, was.ends_on)),
            _number("ends_modifier", "Modifier", was.ends_modifier),
        ),
    )
    return Form("Edit condition" if old else "New condition", rows)


def read_condition(values: Values) -> CustomCondition:
    words = _words(values, "name", "modifiers", "each_turn", "ends_on")
    return CustomCondition(
        name=capitalised(words["name"]),
        modifiers=tuple(_modifier(each.strip()) for each in re.split("[,;]", words["modifiers"]) if each.strip()),
        each_turn=words["each_turn"] or None,
        heals=bool(values["heals"]),
        ends_on=words["ends_on"],
        **_numbers(values, "ends_modifier", *(["every"] if "every" in values else [])),
    )


def _modifier(text: str) -> tuple[str, int]:
    if not (match := re.fullmatch(r"(.+?) ?([-+−]\d+)", text) or re.fullmatch(r"([-+−]\d+) (?:to )?(.+)", text)):
        raise Refusal(f"“{text[:40]}” is not a modifier. Write a test’s name and a signed number, like attack −2.")
    name, number = sorted(match.groups(), key=lambda part: part[0] in "-+−")
    return name, whole_number(number)
