"""The Ctrl+K line: what a few typed words could mean, best first."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import attrgetter

from tracker.engine import commands
from tracker.engine.homebrew.spells import CAST
from tracker.engine.rolls.called_rolls import read_call
from tracker.engine.ruleset.views import Cards
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.values import fold
from tracker.engine.steps.own_actions import actions_of
from tracker.errors import Refusal
from tracker.model.display import sheet
from tracker.model.drafts import correction
from tracker.model.palette import draft_changes, name_matching, new_abilities, new_fighters, statuses
from tracker.model.palette.match import AFTER_NEW, PaletteMatch, preview, rank_of
from tracker.model.session import edits, keys, verbs
from tracker.model.session.session import FightSession

_MOST, _STEPS_SEARCHED = 8, 200
_RANK = attrgetter("rank")

_LEVEL_AND_LENGTH = r"( \d+)?( (?:for )?\d+ ?(?:r|rounds?|turns?|s|seconds?))?"
_CHANGE_IN_HEALTH = re.compile(r"[-+−=] ?-?\d+")


def matches(session: FightSession, typed: str, run_verb: Callable[[verbs.Verb], object]) -> list[PaletteMatch]:
    """What exists comes before anything new. Enter takes the first, unless that one `must_pick`."""
    text = " ".join(typed.split())
    if not text:
        return []
    if is_a_paste(typed) and not fold(text).startswith(("note ", "note: ")):
        paste = next(each for each in verbs.VERBS if each.id == "paste")
        return [PaletteMatch("Read the pasted stat block", "You review it first", partial(run_verb, paste))]
    if plain := _plain_forms(session, text):
        return plain
    commanded = [*_verbs(session, text, run_verb), *statuses.matches(session, text)]
    found = sorted([*_conditions(session, text), *commanded, *_in_the_fight(session, text)], key=_RANK)
    likely, new = [each for each in found if each.rank < AFTER_NEW], _new_things(session, text)
    unlikely = found[len(likely) :]
    if not likely and all(each.must_pick or not each.run for each in new[:1]) and not unlikely:
        likely = _near_matches(session, text)
    if not likely and new and new[0].must_pick:
        likely = unlikely or [
            PaletteMatch(f"Nothing here is called “{text[:60]}”.", "Pick an entry below, or begin with “add”")
        ]
        unlikely = []
    return [*likely[: _MOST - len(new)], *new, *unlikely]


def _plain_forms(session: FightSession, text: str) -> list[PaletteMatch]:
    """Forms that can mean only one kind of thing: a change in health, a note, a correction and a called roll."""
    if _CHANGE_IN_HEALTH.fullmatch(text) or _is_a_described_hit(session, text):
        return [preview(session, lambda: edits.health_command(session, session.subject_ids, text))]
    if fold(text).startswith(("note ", "note: ")):
        return [preview(session, partial(commands.Note, text=text.split(" ", 1)[1]), "For your log only")]
    if match := re.fullmatch(r"(correct|strike out)(?: (.*))?", fold(text)):
        found = list(islice(_mistakes(session, (match[2] or "").split(), striking=match[1] != "correct"), _MOST))
        return found or [PaletteMatch(f"No recent step to {match[1]}" + (" has those words." if match[2] else "."))]
    return draft_changes.meanings_of_a_call(session, text)[:_MOST] if _is_a_call(text) else []


def _is_a_described_hit(session: FightSession, text: str) -> bool:
    """Such as `14 leg p2`, where the words show that the number is damage."""
    number, _, words = text.partition(" ")
    try:
        return number.isdecimal() and bool(session.game.health.read_hit(words)) and not session.draft
    except Refusal:
        return False


def _is_a_call(text: str) -> bool:
    try:
        return bool(read_call(text)) and not re.fullmatch(r"\d+ ?m", fold(text))  # which is metres, and no miss
    except Refusal:
        return False


def _in_the_fight(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    yield from _marks(session, text)
    yield from _actions(session, text)
    yield from _spells(session, text)
    yield from _fighters(session, text)
    yield from draft_changes.matches(session, text)
    yield from _other_weapons(session, text)
    yield from new_fighters.parties(session, text)
    yield from new_fighters.filling_in(session, text)
    yield from new_abilities.matches(session, text)


def _near_matches(session: FightSession, text: str) -> list[PaletteMatch]:
    """Commands are left out, so that no slip of the finger removes or kills anyone."""
    if fold(meant := name_matching.corrected(session, text)) == fold(text):
        return []
    found = sorted([*_conditions(session, meant), *_in_the_fight(session, meant)], key=_RANK)
    return found or [each for each in new_fighters.newcomers(session, meant)[:1] if each.run and not each.must_pick]


def is_a_paste(typed: str) -> bool:
    """Shorthand is one line with no colons or semicolons."""
    return len(re.findall(r"\d+", typed[:2000])) >= 4 and (
        "\n" in typed.strip() or len(re.findall("[:;\t]", typed)) >= 3
    )


def _mistakes(session: FightSession, words: list[str], striking: bool) -> Iterator[PaletteMatch]:
    """The latest steps that hold every word and can be put right. A fighter's own come before those on them."""
    file = session.file
    can, mend = (
        (correction.can_strike_out, session.strike_out) if striking else (correction.can_reopen, session.correct)
    )
    latest = reversed(file.entries(max(file.head - _STEPS_SEARCHED, 1)))
    for number, entry in sorted(latest, key=lambda each: not fold(each[1].text).startswith(" ".join(words))):
        if all(word in fold(entry.text) for word in words) and (step := file.corrected_step(number)) and can(step):
            yield PaletteMatch(step.entry.text, session.game.clock.heading(entry.time), partial(mend, number))


def _conditions(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    """On whoever the sheet shows, then on whoever is acting, and on anyone whom the text names."""
    shown, acting = session.subjects, session.actors_now
    yield from _conditions_on(session, shown, text)
    if acting != shown:
        yield from _conditions_on(session, acting, text)
    named = [*name_matching.named_first(session, text), *name_matching.named_last(session, text)]
    for fighter, rest in named[:_MOST]:
        yield from _conditions_on(session, [fighter], rest)


def _conditions_on(session: FightSession, fighters: list[Fighter], text: str) -> Iterator[PaletteMatch]:
    who, (name, rest) = tuple(each.id for each in fighters), edits.split_condition(text)
    for rule in sheet.condition_names(session) if who and re.fullmatch(_LEVEL_AND_LENGTH, rest) else ():
        if (rank := rank_of(name, rule.id)) is not None:
            form = edits.ConditionForm(rule.id + rest)
            yield preview(session, partial(edits.condition_command, session, who, form), rule.hint, rank)
    wanted = re.sub(r"^(clear|end|not?|un) ?", "", name, flags=re.IGNORECASE)
    for each in dict.fromkeys(condition.name for fighter in fighters for condition in fighter.conditions):
        if wanted and (rank := rank_of(wanted, each)) is not None:
            yield preview(
                session, partial(commands.Clear, who=who, name=each), rank=rank + 1 if wanted == name else rank
            )


def _verbs(session: FightSession, text: str, run_verb: Callable[[verbs.Verb], object]) -> Iterator[PaletteMatch]:
    named_elsewhere = {each.label for each in session.game.conditions} | {each.label for each in session.game.actions}
    for verb in verbs.for_game(session.game):
        if verb.id == "next" and not session.fight.started:
            verb = replace(verb, title="Start the fight")
        # The line still has the keyboard when N is pressed after adding the last fighter.
        rank = 0 if text.upper() in verb.keys and verb.id == "next" else rank_of(text, verb.title, *verb.also_called)
        if verb.id not in named_elsewhere and verb.id not in verbs.STATUSES and rank is not None:
            whom = session.fight.title_of(session.subjects) if verb.menu.startswith("Fighter") else ""
            aside = " · ".join(filter(None, [whom, *keys.names(*verb.keys)[:1]]))
            match = PaletteMatch(verb.title, aside, partial(run_verb, verb), rank)
            is_grave = verb.id == "remove" or verb.menu == "Fighter/Side"
            yield statuses.guarded(match, statuses.were_picked(session)) if is_grave else match


def _doers(session: FightSession) -> tuple[list[Fighter], tuple[str, ...]]:
    """Whose actions the line offers, with their ids if they are not acting: after the end, those who are selected."""
    if session.fight.ended and not session.draft:
        return session.selected, session.selection.ids
    return session.actors, ()


def _actions(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    doers, who = _doers(session)
    for action in actions_of(session.game, session.fight, doers[0]) if doers else ():
        names = (action.label, *action.label.split("/"), *action.also_called)
        if action.group and (rank := rank_of(text, *names)) is not None:
            title = f"{session.fight.title_of(doers)}: {action.label}"
            yield PaletteMatch(title, action.help, partial(session.draft_action, action.id, who=who), rank)


def _other_weapons(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    """A weapon that the draft cannot take, such as a gun during a melee attack, drafts what a click on it would."""
    if len(session.actors) != 1 or not session.fight.started or session.fight.ended:
        return
    actor, context = session.actors[0], session.draft.context if session.draft else None
    taken = {pick.id for spec in (context.inputs if context else ()) if spec.name == "weapon" for pick in spec.options}
    lists = (each for each in session.game.display.sheet(session.fight, actor) if isinstance(each, Cards))
    for card in (card for each in lists for card in each.cards):
        values = dict(card.shortcut.values) if card.shortcut else {}
        if not card.shortcut or "weapon" not in values or values["weapon"] in taken:
            continue
        if (rank := rank_of(text, card.title)) is not None:
            draft = partial(session.draft_action, card.shortcut.action, values)
            yield PaletteMatch(f"{actor.name}: {card.shortcut.action}", card.title, draft, rank)


def _spells(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    """Those of whoever is acting, by name alone or after “cast”."""
    doers, who = _doers(session)
    if len(doers) != 1 or not session.game.homebrew_support.magic:
        return
    caster, name = doers[0], re.sub("^cast ", "", text, flags=re.IGNORECASE)
    for spell in caster.spells:
        if (rank := rank_of(name, spell.name)) is not None:
            cast = partial(session.draft_action, CAST, {"spell": spell.name}, who)
            yield PaletteMatch(f"{caster.name}: {CAST} {spell.name}", spell.kind, cast, rank)


def _fighters(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    for fighter in session.fight.in_order():
        if (rank := rank_of(text, fighter.name)) is not None:
            # While the fight is set up, a name typed twice must not turn the next name's letters into commands.
            select = partial(session.select, [fighter.id])
            yield PaletteMatch(f"Select {fighter.name}", "", select, rank, more_follow=not session.fight.started)
    for fighter, rest in islice(name_matching.named_first(session, text), _MOST):
        if change := _as_change_in_health(rest):
            yield preview(session, partial(edits.health_command, session, (fighter.id,), change))


def _as_change_in_health(text: str) -> str:
    """`-3`, `takes 3` and `heal 2` as the health box would take them. Empty for anything else."""
    if match := re.fullmatch(r"(?:(takes?|loses?)|heals?) (\d+)", fold(text)):
        return ("-" if match[1] else "+") + match[2]
    return text if _CHANGE_IN_HEALTH.fullmatch(text) else ""


def _marks(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    """What a click on a chip of the selected row would do, such as setting off a Wait."""
    for fighter in session.subjects[:1]:
        for mark in session.game.display.row(session.fight, fighter).marks:
            if mark.shortcut and (rank := rank_of(text, mark.text)) is not None:
                take = partial(session.take_shortcut, fighter.id, mark.shortcut)
                yield PaletteMatch(f"{fighter.name}: {mark.shortcut.action}", mark.text, take, rank)


def _new_things(session: FightSession, text: str) -> list[PaletteMatch]:
    """Any words can name a new fighter or a custom condition; a length of time points to the condition."""
    if any(fold(text) == fold(each.name) != fold(each.kind) for each in session.fight.in_order()):
        return []  # “orc 2” is that orc, and neither a new creature nor two rounds of being one
    if fold(text) in verbs.STATUSES and session.subjects:
        return []  # a custom condition “Fled” would look just like the status
    fighter = new_fighters.newcomers(session, text)
    plain_words = re.fullmatch(rf"\D+?{_LEVEL_AND_LENGTH}", text)
    if not (plain_words and session.subjects) or session.game.condition(edits.split_condition(text)[0]).effect:
        return fighter
    give = partial(edits.condition_command, session, session.subject_ids, edits.ConditionForm(text))
    condition = preview(session, give, "A custom condition")
    if not condition.run and any(each.text == condition.text for each in fighter):
        return fighter  # refused for the same reason
    return [condition, *fighter] if plain_words[2] else [*fighter, replace(condition, must_pick=True)]
