"""A draft's questions as the panel shows them: a line for each, with its arithmetic as chips."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tracker.dice import show_faces
from tracker.engine.commands import Edit
from tracker.engine.rolls.asking import NONE
from tracker.engine.rolls.forms import Field, Pick
from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.views import Tone
from tracker.engine.state.words import listed, plain, signed
from tracker.model.display import folds
from tracker.model.display.chips import Chip, Piece
from tracker.model.drafts import correction
from tracker.model.drafts.draft import Draft, whole_number
from tracker.model.session import edits
from tracker.model.session.session import FightSession

_AGAIN = "/again"  # ends the key of a reroll, which shares its first roll's modifiers
_LONGEST_CHIP = 34  # letters, which is what a line has room for beside the ground
_NAME_AND_REASON = re.compile(r"((?:[^(]|\([^)]*\))+?)[,:] (.+)")
_LONGEST_LABEL = 15  # letters that fit the head of a line


class Choice(NamedTuple):
    key: str
    label: str
    options: tuple[Pick, ...]
    value: str


@dataclass(frozen=True, slots=True)
class Line:
    key: str
    label: str
    under: str  # the dice, or whose question it is
    value: str
    pieces: tuple[Piece, ...]
    source: str = ""
    open: bool = False
    aside: str = ""  # in small print, after the pieces
    modifiable: bool = False  # it has a sum of its own, which a modifier can join
    choice: Choice | None = None  # in place of the box
    lead: Choice | None = None  # under the label
    rollable: bool = False
    takes_words: bool = False  # any letter may begin an answer, such as a place or "none"
    has_box: bool = True
    bonus: str = ""  # after the dice: what else the number in the box holds
    is_total: bool = False  # overrules the target number of the roll with this key


def lines_of(session: FightSession, draft: Draft, first: Question | None) -> list[Line]:
    lines = [_value_line(draft, field)] if (field := correction.edited_field(draft)) else []
    questions = [question for question in draft.outcome.questions if question.manner not in ("luck", "offer")]
    if draft.asks_initiative:
        players = (each for each in questions if draft.cast.fighters[each.owner].own_sheet)
        called = [_initiative_line(session, draft, question) for question in players]
        return called + [_invited_line(draft, question) for question in draft.invited]
    folded = [] if session.drafts.overriding else [each for each in questions if folds.is_folded(each)]
    folded_keys, summed_up = {each.key for each in folded}, set()
    figure_of: dict[str, str] = {}  # by a line's key, whose sum has joined it
    for question in questions:
        if question.missing and any(each.key == question.key for each in lines):
            continue  # several rolls lack the same number
        if question.key in folded_keys:
            if question.folds_under not in summed_up:
                summed_up.add(question.folds_under)
                _fold(session, draft, lines, [each for each in folded if each.folds_under == question.folds_under])
            continue
        on_show = session.drafts.overriding or question.source == "overruled"
        if question.manner == "leads" and question.value != NONE:
            continue
        if question.manner == "follows" and lines and not _is_a_peers(draft, lines[-1], question):
            lines[-1] = replace(lines[-1], pieces=(*lines[-1].pieces, toggle_chip(session, question)))
        elif question.manner != "quiet" or on_show or (question.kind == "figure" and not lines):
            if question.needs and session.drafts.overriding:
                lines.append(_total_line(question))
            lines.append(_line(session, draft, question, with_chips=not _shares_headline(question, first)))
        elif question.kind == "figure" and figure_of.setdefault(lines[-1].key, question.owner) != question.owner:
            lines.append(_line(session, draft, question, with_chips=True))  # two victims' sums never share a line
        elif question.kind == "figure" and question.value:
            lines[-1] = replace(
                lines[-1],
                pieces=(*lines[-1].pieces, *chips_of(session, question), f"= {question.value}", question.text),
            )
    return lines


def _is_a_peers(draft: Draft, line: Line, question: Question) -> bool:
    """Whether the line is about another actor, or another victim, who would seem to be the one asked."""
    other = next((each.owner for each in draft.outcome.questions if each.key == line.key), question.owner)
    return other != question.owner and (other in draft.actor_ids) == (question.owner in draft.actor_ids)


def _fold(session: FightSession, draft: Draft, lines: list[Line], questions: list[Question]) -> None:
    """Add the one line for a fighter's routine rolls. Their distance, if it was asked, moves down to head it."""
    who = questions[0].folds_under
    distances = {each.key for each in draft.outcome.questions if each.kind == "distance" and each.owner == who}
    if head := next((each for each in lines if each.key in distances), None):
        lines.remove(head)
    head = head or Line(f"{who}/folded", draft.cast.name_of(who), "", "", (), has_box=False)
    unfold = Chip("…", "info", "Show every roll, to type over (O).", click=session.toggle_overriding)
    lines.append(replace(head, source="", pieces=(*head.pieces, *folds.summary(questions), unfold)))


def _value_line(draft: Draft, field: Field) -> Line:
    edit = draft.command
    assert isinstance(edit, Edit)
    owner = draft.fight.title_of(draft.fight.find(*edit.who))
    value = plain(edit.value) if isinstance(edit.value, int) else str(edit.value)
    label = edit.label if len(edit.label) <= _LONGEST_LABEL else edit.label.split()[-1].capitalize()
    choice = Choice(correction.VALUE, edit.label, field.options, value) if field.options else None
    pieces = (f"{edit.label}, on {owner}’s sheet.",)
    return Line(correction.VALUE, label, owner, value, pieces, choice=choice, takes_words=field.kind == "text")


def _shares_headline(question: Question, first: Question | None) -> bool:
    return first is not None and question.kind == "roll" and question.key.removesuffix(_AGAIN) == first.key


def _initiative_line(session: FightSession, draft: Draft, question: Question) -> Line:
    line = _line(session, draft, question, with_chips=True)
    name = draft.cast.title_of(draft.cast.place_of(draft.cast.fighters[question.owner]))
    return replace(line, label=name, under=question.label, pieces=line.pieces[question.kind == "roll" :])


def _invited_line(draft: Draft, question: Question) -> Line:
    assert question.missing
    kind, hint = draft.cast.fighters[question.owner].kind, question.missing.field.hint
    under = question.label if len(question.label) <= _LONGEST_LABEL else question.label.split()[-1].capitalize()
    asked = f"Their {question.label}? If empty, average."
    return Line(question.key, kind, under, "", (asked,), aside=f"({hint})" if hint else "")


def _heading(label: str) -> str:
    """A long one is spelt out beside its choice, so the head needs only what leads it: the Jaded of “Jaded: …”."""
    return label.partition(": ")[0] if len(label) > _LONGEST_LABEL else label


def _total_line(question: Question) -> Line:
    assert question.needs is not None
    needs, source = question.needs, "" if question.needs.overruled is None else "overruled"
    value = plain(needs.total) if needs.known else ""
    return Line(question.key, "Needs", question.label, value, ("Type another target number.",), source, is_total=True)


def _line(session: FightSession, draft: Draft, question: Question, with_chips: bool) -> Line:
    owner, is_open = draft.cast.name_of(question.owner), question.source == "open"
    source = "" if question.source in ("open", "default") else question.source
    line = Line(question.key, question.label, owner, question.value, (), source, is_open)
    match question.kind:
        case "number":
            return _missing_line(session, draft, question, line)
        case "distance" if question.purpose != "distance":
            asked = f"How far is {owner}?" if is_open else question.text
            return replace(line, label=owner, under=question.label, open=draft.waiting_on is question, pieces=(asked,))
        case "distance":
            return replace(
                line, aside=question.text if question.value else "Optional. With none, the range is ordinary."
            )
        case "choice":
            note = question.text or next((each.hint for each in question.options if each.id == question.value), "")
            pieces = (f"{question.label}." if len(question.label) > _LONGEST_LABEL else "", note)
            line = replace(line, label=_heading(question.label), source=source if source != "typed" else "")
            return replace(line, choice=choice_of(question), pieces=pieces)
        case "figure":
            return replace(line, pieces=(*chips_of(session, question), question.text))
    lead = draft.lead_of(question)
    under = question.form.removeprefix("1") if question.form.startswith("1d") else question.form
    formula = question.formula.removeprefix("the ")
    under = under if len(formula) > _LONGEST_LABEL + 1 else formula or under
    return replace(
        line,
        value=_as_called(question),
        under=under or "dice ?",
        bonus=_bonus_held(question),
        pieces=_roll_pieces(session, draft, question, with_chips),
        lead=choice_of(lead) if lead else None,
        rollable=not has_no_dice(question),
        modifiable=with_chips and question.sum is not None,
        aside=" ".join(filter(None, [lead.text if lead else "", _what_a_total_holds(question, with_chips)])),
        takes_words=lead is not None or question.purpose == "location",
    )


def _bonus_held(question: Question) -> str:
    held = question.adds.split_by_call()[0] if question.adds and question.form else Sum(())
    return signed(held.total) if held.known and held.total else ""


def _added_on_top(question: Question) -> int:
    """Of a total that the tracker rolled, the part that it would have added to a called one."""
    return question.adds.split_by_call()[1].total if question.adds and question.source == "rolled" else 0


def _as_called(question: Question) -> str:
    """A box holds what a player would call, whoever rolled, so that typing over it counts nothing twice."""
    added = _added_on_top(question)
    return plain(whole_number(question.value) - added) if added else question.value


def _what_a_total_holds(question: Question, with_chips: bool) -> str:
    """Said before a total is called, so that the GM can tell the player."""
    if question.source != "open" or not question.adds:
        return ""
    held, added = ([p for p in each.parts if p.value != 0 and not p.off] for each in question.adds.split_by_call())
    words = [f"With {listed(part.label for part in held)} in it."] if held and (added or not with_chips) else []
    return " ".join(words + ([f"The tracker adds {listed(part.label for part in added)}."] if added else []))


def _range_line(session: FightSession, draft: Draft, question: Question, line: Line) -> Line:
    """Asked once for each pair, with what was last given one key away."""
    assert question.missing
    unit, waited_on = question.missing.field.hint, draft.waiting_on is question
    to_whom = f"to {draft.cast.name_of(draft.target)}" if draft.target else f"from {line.under}"
    pieces: list[Piece] = [f"How far {to_whom}?"]
    verdicts = verdicts_for(roll) if (roll := draft.roll_after(question)) else ()
    if last := draft.last_given(question):
        again = partial(edits.choose, session, question.key, last)
        pieces.append(Chip(f"{last} {unit}".strip() + ", as before", "info", key=question.key, click=again))
    return replace(
        line,
        under=unit or line.under,
        open=waited_on,
        pieces=tuple(pieces),
        aside="" if waited_on else f"A called {' or '.join(verdicts or ('hit', 'miss'))} needs none.",
        choice=choice_of(question) if question.options else None,
    )


def _missing_line(session: FightSession, draft: Draft, question: Question, line: Line) -> Line:
    """Where the player can call the result instead, the number is only invited."""
    if question.asks_range:
        return _range_line(session, draft, question, line)
    if question.missing and question.missing.is_input:
        asked = f"Type the {question.label.lower()}."
        return replace(line, under=question.missing.field.hint or line.under, pieces=(asked,))
    example = question.missing.field.hint if question.missing else ""
    if len(question.label) > _LONGEST_LABEL:
        line = replace(line, label=question.label.split()[-1].capitalize())
    if question.options:
        line, example = replace(line, choice=choice_of(question)), ""
    if draft.waiting_on and draft.waiting_on.kind != "number":
        return replace(line, open=False, aside=f"Optional: {question.label}, for the sheet.")
    aside = f"({example})" if example else ""
    return replace(
        line, pieces=(f"{question.label.replace(': ', '’s ')}: not on {line.under}’s sheet yet.",), aside=aside
    )


def _roll_pieces(session: FightSession, draft: Draft, question: Question, with_chips: bool) -> tuple[Piece, ...]:
    owner = draft.cast.fighters[question.owner]
    lone_actor = draft.actor_ids == (owner.id,)
    pieces: list[Piece] = [] if lone_actor else [f"{owner.name}:"]
    # The headline may have scrolled away by the time that its roll is wanted.
    if (with_chips or question.source == "open") and question.needs and question.needs.known:
        needs = plain(question.needs.total)
        pieces = [f"Needs {needs}." if lone_actor else f"{owner.name} needs {needs}."]
    if len(question.label) > _LONGEST_LABEL and question.label != owner.name:
        pieces.insert(0, f"{question.label}.")  # which the head of the line cuts short
    if question.faces and show_faces(question.faces) != f"[{_as_called(question)}]":
        pieces.append(show_faces(question.faces))
    if question.adds and question.called is not None:
        pieces += _called_pieces(session, question, question.adds, question.called)
    elif with_chips and not (question.adds and question.source == "typed" and not question.faces):
        chips = chips_of(session, question)
        pieces += chips if len(chips) > 1 or not question.needs else ()
    if _added_on_top(question):
        pieces.append(f"= {question.value}.")
    return (*pieces, *(_prompt(session, question) if question.source == "open" else ()), question.text)


def _called_pieces(session: FightSession, question: Question, adds: Sum, total: int) -> list[Piece]:
    """Which terms a called total is taken to hold, and which are added to it. A click moves one across."""

    def pieces_of(terms: Sum) -> list[Piece]:
        return [piece for part in terms.parts if part.value != 0 for piece in _fitted(chip(part), part)]

    def chip(part: Part) -> Chip:
        if part.off:
            return _part_chip(session, question.key, part)
        move = partial(session.edit_draft, lambda draft: draft.with_part_on_top(question.key, part.id, not part.on_top))
        if part.on_top:
            return Chip(
                str(part), _tone(part), "Added to the call. Click if it is already in.", False, question.key, move
            )
        return Chip(str(part), "plain", "Taken to be in the call. Click to add it on top.", False, question.key, move)

    held, added = map(pieces_of, adds.split_by_call())
    pieces: list[Piece] = ["Includes", *held] if held else []
    return [*pieces, "plus", *added, f"= {plain(total)}."] if added else pieces


def _prompt(session: FightSession, question: Question) -> tuple[Piece, ...]:
    """What an open roll takes. A verdict can be clicked as well as typed."""
    held = question.adds.split_by_call()[0] if question.adds else Sum(())
    with_terms = f", with the {held.total:+} in it".replace("-", "−") if held.known and held.total else ""
    if question.formula:
        return (f"Type the total of {question.formula}{with_terms}.",)
    if verdicts := verdicts_for(question):
        say = partial(edits.choose, session, question.key)
        good, bad = (
            Chip(word, "info", "Click, or type it.", key=question.key, click=partial(say, word)) for word in verdicts
        )
        return (f"Type the {'roll' if question.needs else 'total'}, or", good, "or", bad)
    if question.purpose == "location":
        return ("Type the roll or the place.",)
    lone_die = question.form == "1d100" or (question.adds is None and re.fullmatch(r"1d\d+", question.form))
    what = "number" if has_no_dice(question) else "roll" if lone_die else "total"
    return (f"Type the total{with_terms}." if with_terms else f"Type the {what}.",)


def verdicts_for(question: Question) -> tuple[str, ...]:
    strikes = question.goal == "to hit" or (question.purpose == "attack" and question.needs is not None)
    return ("hit", "miss") if strikes else ("pass", "fail") if question.needs else ()


def has_no_dice(question: Question) -> bool:
    """A number that a player may call, put as a roll so that it can be passed by."""
    return question.kind == "roll" and question.form.isdecimal()


def chips_of(session: FightSession, question: Question, for_all: bool = False) -> tuple[Piece, ...]:
    """`for_all`: a modifier that the GM added for every roll like this one is taken from them all."""
    key, pieces = tuning_key(question.key), list[Piece]()
    for part in question.sum.shown() if question.sum else ():
        pieces += _fitted(_part_chip(session, key, part, for_all), part)
    return tuple(pieces)


def _fitted(chip: Chip, part: Part) -> tuple[Piece, ...]:
    """A chip cannot wrap. So a long one keeps the term's name and number, and its reason follows in words."""
    if len(chip.text) > _LONGEST_CHIP and (long := _NAME_AND_REASON.fullmatch(part.label)):
        return replace(chip, text=str(replace(part, wording=long[1]))), f"({long[2]})"
    return (chip,)


def tuning_key(key: str) -> str:
    return key.removesuffix(_AGAIN)


def _tone(part: Part) -> Tone:
    return "plain" if part.off or not part.value else "good" if part.value > 0 else "bad"


def _part_chip(session: FightSession, key: str, part: Part, for_all: bool = False) -> Chip:
    if part.role in ("base", "limit"):
        return Chip(str(part), "warn" if part.role == "limit" else "plain")
    toggle = partial(session.edit_draft, lambda draft: draft.with_part_toggled(key, part.id, for_all))
    tip = f"Click to switch it {'on' if part.off else 'off'}."
    if part.unknown:
        tip = f"No sheet tells whether this holds: {part.unknown.tag}. {tip} That is remembered for this fight."
    return Chip(str(part), _tone(part), tip, part.off, key, toggle)


def toggle_chip(session: FightSession, question: Question) -> Chip:
    on = question.value == "yes"
    click = partial(edits.answer, session, question.key, "no" if on else "yes")
    text = f"✓ {question.label}" if on else f"{question.label}?"
    return Chip(text, "warn" if on else "info", f"Click for {'no' if on else 'yes'}.", key=question.key, click=click)


def choice_of(question: Question, label: str = "") -> Choice:
    return Choice(question.key, label or question.label, question.options, question.value)
