"""A draft as the panel shows it: a headline, a line for each question, and what will happen."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.commands import Act
from tracker.engine.rolls.forms import DescribedInput
from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Sum
from tracker.engine.state.values import Option
from tracker.engine.state.words import plain
from tracker.engine.steps import moving
from tracker.engine.steps.resolve import Done
from tracker.errors import Refusal
from tracker.model.display.chips import Chip, Piece
from tracker.model.display.draft_lines import Choice, Line, chips_of, choice_of, has_no_dice, lines_of, toggle_chip
from tracker.model.drafts import correction, offers, side_effects
from tracker.model.drafts.draft import SPREAD, Draft
from tracker.model.session import edits, keys
from tracker.model.session.session import FightSession

if TYPE_CHECKING:
    from tracker.storage.fights.correcting import Unsound

_WHERE_TO = "Drag them on the ground, or press {}. Applied as it is, it leaves their place unknown."


class Headline(NamedTuple):
    key: str
    text: str
    chips: tuple[Piece, ...]
    chance: str


class DraftView(NamedTuple):
    help: str
    inputs: tuple[tuple[DescribedInput, Option], ...]
    headline: Headline | None
    offers: tuple[Chip, ...]
    offer_key: str
    lines: tuple[Line, ...]
    results: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]

    luck: tuple[Choice, ...]
    can_reroll: bool
    button: str
    waiting_on: str | None


def view(session: FightSession, draft: Draft) -> DraftView:
    questions = draft.outcome.questions
    first = _main_roll(draft)
    warnings = [f"{reason}." for reason in draft.outcome.objections[:2]]
    warnings += draft.outcome.warnings[:2]
    warnings += [f"Dropped: {answer}." for answer in draft.outcome.dropped]
    warnings += [f"The rules no longer ask for: {'; '.join(draft.not_taken)}."] if draft.not_taken else []
    warnings += [question.doubt for question in draft.outcome.questions if question.doubt][:2]
    warnings += _friendly_fire(draft)
    later, keeps = _later_steps(session, draft)
    keeps += [_answer_chip(session, *each) for each in correction.answers_given(session.file, draft)]
    return DraftView(
        help=_WHERE_TO.format(keys.name("Ctrl+G"))
        if session.shows_ground and offers.waits_for_a_path(draft)
        else _help(draft),
        inputs=_inputs(draft),
        headline=_headline(session, draft, first) if first else None,
        offers=(*(toggle_chip(session, each) for each in questions if each.manner == "offer"), *keeps),
        offer_key=_offer_key(draft),
        lines=tuple(lines_of(session, draft, first)),
        results=(*_results(session, draft), *later),
        warnings=tuple(warnings),
        luck=tuple(choice_of(q, f"{draft.cast.name_of(q.owner)}: {q.label}") for q in questions if q.manner == "luck"),
        can_reroll=any(question.source == "rolled" for question in questions),
        button=_button(draft),
        waiting_on=draft.waiting_on.key if draft.waiting_on else None,
    )


def _main_roll(draft: Draft) -> Question | None:
    """The headline, like the odds under it, is about the action itself and never about an interrupt."""
    rolls = [each for each in draft.outcome.questions if each.kind == "roll" and not draft.is_together]
    if any(question.manner == "offer" and question.value == "yes" for question in draft.outcome.questions):
        rolls = [each for each in rolls if each.owner in draft.actor_ids and each.goal == "to hit"]
    return next((each for each in rolls[:1] if each.needs or each.chance is not None or each.goal == "to hit"), None)


def _offer_key(draft: Draft) -> str:
    untaken = sum(question.manner == "offer" and question.value == "no" for question in draft.outcome.questions)
    return "Y takes the first" if untaken > 1 else "Y takes it" if untaken else ""


def _inputs(draft: Draft) -> tuple[tuple[DescribedInput, Option], ...]:
    if not (context := draft.context) or not isinstance(act := draft.command, Act):
        return ()
    inputs = [(_marked(draft, each), context.values[each.name]) for each in context.inputs if each.shown]
    if len(act.who) > 1 and draft.target and not draft.is_together:
        others = next(each.options for each in context.inputs if each.name == "target")
        options = tuple(each for each in others if each.id != draft.target and each.id not in act.who)
        inputs.append((DescribedInput(SPREAD, "Spread also over", "fighters", (), options), act.spread))
    return tuple(inputs)


def _marked(draft: Draft, spec: DescribedInput) -> DescribedInput:
    """An input whose value came from the ground says so."""
    if not (draft.context and moving.is_measured(draft.game, draft.context, spec.name)):
        return spec
    stale = any(draft.fight.spots[key].stale for key in (*draft.actor_ids, *draft.targets) if key in draft.fight.spots)
    return replace(spec, note=" · ".join(filter(None, [spec.note, "stale" if stale else "measured"])))


def _help(draft: Draft) -> str:
    if draft.correcting:
        first = "The step is taken out." if draft.correcting.strikes else "Type over what was wrong."
        return f"{first} Later steps are played again, with their rolls as they fell."
    if draft.action:
        return draft.action.help
    if draft.asks_initiative:
        if unrolled := next((each for each in draft.outcome.questions if has_no_dice(each)), None):
            return f"Type each player’s {unrolled.label} as they call it. N goes on without the rest."
        return "Type each player’s initiative as they call it. N rolls for everyone who is left."
    return "This needs an answer before it can be applied."


def _button(draft: Draft) -> str:
    if question := draft.waiting_on:
        if last := draft.last_given(question):
            return f"Use {last}"
        if question.kind != "roll":
            return "Continue"
        if has_no_dice(question):
            return "Skip"
        if draft.rolls_for_the_rest and draft.is_together:
            return "Roll for all"
        return "Roll for them" if draft.cast.fighters[question.owner].own_sheet else "Roll"
    if draft.correcting:
        return "Strike out" if draft.correcting.strikes else "Correct"
    return "Apply anyway" if draft.outcome.objections else "Apply"


def _results(session: FightSession, draft: Draft) -> tuple[tuple[str, str], ...]:
    """Those whom the same thing befalls share a line."""
    if not isinstance(draft.outcome, Done):
        return ()
    try:
        entry = correction.worked_out(session.file, draft).done.entry if draft.corrects else draft.outcome.entry
    except Refusal as refusal:
        return (("", str(refusal)),)
    found, has_dice = entry.changes, any(question.kind == "roll" for question in draft.outcome.questions)
    if has_dice and draft.action and not draft.corrects:
        found = side_effects.added_to(found, draft.game, draft.fight, draft.outcome.fight, draft.actor_ids)
    names: dict[str, list[str]] = {}
    for change in sorted(found, key=lambda each: (each.who != draft.target, each.who in draft.actor_ids)):
        names.setdefault(" · ".join(change.what), []).append(change.name)
    changes = tuple((", ".join(those), what) for what, those in names.items())
    if correction.edited_field(draft):  # most of a sheet is not among the changes that are listed
        return (("", draft.outcome.entry.text), *changes)
    if draft.corrects:
        return changes or (("", "No difference to anyone now."),)
    return changes if has_dice and entry.changes and not draft.asks_initiative else (("", entry.text), *changes)


def _later_steps(session: FightSession, draft: Draft) -> tuple[list[tuple[str, str]], list[Chip]]:
    """What a correction does to the steps after it, and a chip to keep each one that can't stand."""
    try:
        found = correction.worked_out(session.file, draft) if draft.corrects and not draft.waiting_on else None
    except Refusal:  # which the results say
        found = None
    if not found:
        return [], []
    lines = [("Kept" if each.kept else "Dropped", f"{each.title} ({each.why})") for each in found.unsound]
    keeps = [_keep_chip(session, each) for each in found.unsound if each.can_keep]
    return [*lines, *(("", each) for each in found.remarks)], keeps


def _answer_chip(session: FightSession, number: int, said: str) -> Chip:
    text = f"Correct “{said.replace(' is now ', ' ').removesuffix('.')}”"
    tip = "This step asked for that number. Correct it, and this step follows."
    return Chip(text, "info", tip, key=f"answer {number}", click=partial(edits.correct_instead, session, number))


def _keep_chip(session: FightSession, step: "Unsound") -> Chip:
    click = partial(session.edit_draft, partial(correction.with_kept, step.number, not step.kept))
    text = f"✓ Keep {step.title}" if step.kept else f"Keep {step.title}?"
    tip = f"{step.why}. Click to {'drop' if step.kept else 'keep'} it."
    return Chip(text, "warn" if step.kept else "info", tip, key=f"keep {step.number}", click=click)


def _headline(session: FightSession, draft: Draft, question: Question) -> Headline:
    total = question.sum or Sum(())
    if question.needs:
        whose = "Needs" if question.owner in draft.actor_ids else f"{draft.cast.name_of(question.owner)} needs"
        text = f"{whose} {plain(total.total) if total.known else '?'}"
    else:
        text = question.form.removeprefix("1") + (f"{total.total:+}".replace("-", "−") if total.known else " + ?")
    chance = "" if question.chance is None else f"{question.chance:.0%} {question.goal}"
    return Headline(question.key, text, chips_of(session, question, for_all=True), chance)


def _friendly_fire(draft: Draft) -> list[str]:
    if not (draft.attack_roll and draft.target):
        return []
    actor, target = draft.fight.find(draft.actor_ids[0])[0], draft.fight.fighters[draft.target]
    friend = "neutral" not in (actor.side, target.side) and not target.opposes(actor)
    return [f"{target.name} is on {actor.name}’s side."] if friend else []
