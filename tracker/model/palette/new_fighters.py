"""Words on the Ctrl+K line that add fighters, or fill in a sheet."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pydantic import ValidationError

from tracker.engine.commands import Add, Command, Edit, SetAbility
from tracker.engine.ruleset.views import Body, Cards, Section, Tiles
from tracker.engine.state.values import fold
from tracker.engine.state.words import capitalised, listed
from tracker.engine.steps.resolve import Done
from tracker.errors import Refusal
from tracker.model.library import catalogue
from tracker.model.palette import name_matching
from tracker.model.palette.match import AFTER_NEW, PaletteMatch, preview, rank_of
from tracker.model.session.edits import do_each, several_names
from tracker.model.session.parties import add_party, recognised
from tracker.model.session.session import FightSession

_MOST_FROM_LIBRARY = 3
_SIDES = {
    "party": "party",
    "pc": "party",
    "foe": "foes",
    "foes": "foes",
    "ally": "allies",
    "allies": "allies",
    "neutral": "neutral",
}
_FLAGS = ("hidden", "group")


def parties(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    with suppress(Refusal):  # a damaged library must not stop the line
        for name in catalogue.shared().parties(session.game.id):
            if (rank := rank_of(text, name, f"add party {name}")) is not None:
                yield PaletteMatch(f"Add {name}", "A saved party", partial(add_party, session, name), rank)


def newcomers(session: FightSession, text: str) -> list[PaletteMatch]:
    """A copy of someone in the fight comes first, then a library entry whose name is or begins so, then a new fighter.

    Once the fight has begun, Enter alone brings in a stranger only if the words show that one is meant.
    """
    read = cache(partial(_command, session, text))
    typed = _adding(session, lambda: recognised(session, [read()])[0])
    exact: list[PaletteMatch] = []
    begun: list[PaletteMatch] = []
    near: list[PaletteMatch] = []
    unmeant = session.fight.started
    with suppress(Refusal, ValidationError):
        command = read()
        unmeant = unmeant and not _shows_intent(text, command)
        library = catalogue.shared()
        name, fields = fold(command.name), command.dump(exclude_defaults=True, exclude={"name", "like"})
        found = library.search(session.game.id, name) or library.search(session.game.id, re.sub("e?s$", "", name))
        for listing in found[:_MOST_FROM_LIBRARY] if len(name) > 1 else ():
            whole = fold(listing.name) in (name, name.removesuffix("s"), name.removesuffix("es"))
            meaning = _adding(session, partial(catalogue.add_command, library.get(listing), **fields))
            (exact if whole else begun if _begins_the_name(command, listing) else near).append(meaning)
        if command.like:
            dice = library.get(found[0]).health_dice if exact and not command.stats else None
            return [_adding(session, partial(command.replace, health_dice=dice)), *exact, *begun, *near]
        if recognised(session, [command])[0].origin:
            return [typed, *(each for each in (*exact, *near) if (each.text, each.aside) != (typed.text, typed.aside))]
    strangers = [*_roll_call(session, read), *begun, typed, *near]
    return [*exact, *(replace(each, must_pick=unmeant and each.run is not None) for each in strangers)]


def _begins_the_name(command: Add, listing: catalogue.Listing) -> bool:
    """As `2 dock` does Dock Bruiser's. Stats, or the party's side, show that someone new is meant."""
    is_new = command.stats or command.side == "party" or listing.party
    return not is_new and fold(listing.name).startswith(f"{fold(command.name)} ")


def _shows_intent(text: str, command: Add) -> bool:
    """The word `add`, a side, a number from a sheet, or a word that only a new fighter takes."""
    numbered = command.initiative is not None or any(map(str.isdecimal, command.stats))
    return (
        fold(text).startswith("add ")
        or numbered
        or bool(command.side or command.hidden or command.group or command.like)
    )


def filling_in(session: FightSession, text: str) -> Iterator[PaletteMatch]:
    """`Ada hp32 dr3` puts those numbers on her sheet, and `hp32 dr3` on the sheet that is shown."""
    named = list(name_matching.named_first(session, text))
    owner, words = named[0] if len(named) == 1 else (None, text)
    if not (fighter := owner or next(iter(session.subjects), None)):
        return
    with suppress(Refusal):
        sheet, health = session.game.sheets.read_shorthand(words, fighter.sheet)
        edit = partial(Edit, who=(fighter.id,))
        whole = edit(path="sheet", label=words[:60], value=sheet.dump(mode="json"))
        edits: list[Command] = [whole] if sheet != fighter.sheet else []
        had = {fold(each.name) for each in fighter.abilities}
        new = [each for each in session.game.sheets.shorthand_abilities(words) if fold(each.name) not in had]
        edits += [SetAbility(who=(fighter.id,), name=each.name) for each in new]
        edits += [edit(path="max_health", label=f"Full {session.game.health.word}", value=health)] if health else []
        # A lone creature's name with numbers more likely means a second one. Mid-fight, one number does not.
        second = (
            owner
            and not owner.own_sheet
            and ((fold(text).startswith(f"{fold(owner.kind)} ") and " " in words) or not session.fight.started)
        )
        rank = AFTER_NEW if second and fighter.name == fighter.kind else 1
        if edits:
            aside = "Goes on the sheet" + (f", with full {session.game.health.word} {health}" if health else "")
            # Mid-fight, “parry 15” is a player calling a roll. “parry15” is the sheet's shorthand.
            a_call = session.fight.started and re.fullmatch(r"\D+ \d+", words) is not None
            yield PaletteMatch(
                f"{fighter.name}: {words}", aside, partial(do_each, session, edits), rank, must_pick=a_call
            )


def _roll_call(session: FightSession, read: Callable[[], Add]) -> Iterator[PaletteMatch]:
    """`Ada, Bo, Cy party`: the side that follows the last name is everyone's."""
    with suppress(Refusal, ValidationError):
        command = read()
        if len(names := several_names(command.name)) == 1 or command.count > 1:
            return
        adds = recognised(session, [command.replace(name=name) for name in names])
        each = [_adding(session, add.replace) for add in adds]
        if all(one.run for one in each):
            saved = listed(dict.fromkeys(add.origin.party for add in adds if add.origin))
            new = [add.name for add in adds if not add.origin]
            aside = f"From {saved}" + (f"; new: {listed(new)}" if new else "") if saved else each[0].aside
            yield PaletteMatch(
                f"{listed(add.name for add in adds)} join the fight.", aside, partial(do_each, session, adds)
            )


def _adding(session: FightSession, build: Callable[[], Add]) -> PaletteMatch:
    return preview(session, build, lambda done: _understood(session, done, build()))


def _command(session: FightSession, text: str) -> Add:
    fields: dict[str, Any] = {}
    if match := re.match(r"(?:add )?(?:(\d{1,4}) ?[x×]? )?(?=\S)", text, re.IGNORECASE):
        fields["count"], text = int(match[1] or 1), text[match.end() :]
    if match := re.search(r" (?:init|i) ?(-?\d{1,4})(?= |$)", text, re.IGNORECASE):
        fields["initiative"], text = int(match[1]), text[: match.start()] + text[match.end() :]
    first, *rest = text.split()
    for word in map(str.lower, rest):
        fields |= {"side": _SIDES[word]} if word in _SIDES else {word: True} if word in _FLAGS else {}
    name, stats = _split_stats(session, [first, *(word for word in rest if word.lower() not in (*_SIDES, *_FLAGS))])
    like = next(
        (f for f in session.fight.in_order() if fold(f.kind) in (fold(name), fold(name).removesuffix("s"))), None
    )
    return Add(name=like.kind if like else capitalised(name), stats=stats, like=like.id if like else None, **fields)


def _split_stats(session: FightSession, words: list[str]) -> tuple[str, str]:
    """The name ends where the rest reads as stats, or at the first word that was plainly meant as one."""
    for index in range(1, len(words)):
        name, stats = " ".join(words[:index]), " ".join(words[index:])
        try:
            session.game.sheets.read_shorthand(stats, None)
        except Refusal:
            if re.fullmatch(r"[a-z]+[-+]?\d+|\d*d\d.*", words[index]):
                raise
        else:
            return name, stats
    return " ".join(words), ""


def _understood(session: FightSession, done: Done, command: Add) -> str:
    """The new sheet in a line, so that the GM sees a slip before pressing Enter."""
    fighter = next(reversed(done.fight.fighters.values()))
    others_hide = any(each.hidden and each.kind == fighter.kind for each in session.fight.fighters.values())
    words = [fighter.side.title(), *(["as a group"] if command.group else [])]
    words += ["hidden"] if fighter.hidden else ["not hidden"] if others_hide else []
    words += [f"known as {fighter.alias}"] if fighter.alias else []
    words += [f"initiative {command.initiative}"] if command.initiative is not None else []
    words += [f"{session.game.health.word} {command.health_dice or fighter.max_health}"] if fighter.max_health else []
    if command.pattern:
        words.append(f"from {command.origin.party if command.origin else 'the library'}")
    if command.like:
        words.append(f"copied from {session.fight.name_of(command.like)}")
    if command.stats and not command.pattern:
        sections = session.game.display.sheet(done.fight, fighter)
        words += [word for section in sections for word in _known(section, command.stats)]
        words += [each.label for each in session.game.sheets.shorthand_abilities(command.stats)]
    return ", ".join(words)


def _known(section: Section, typed: str) -> list[str]:
    match section:
        case Tiles():
            cells = (
                cell for row in section.rows for cell in row if not (cell.field and cell.field.path == "max_health")
            )
            return [f"{cell.label} {cell.value}" for cell in cells if cell.value is not None]
        case Body():
            trunk = (part.cell.value for part in section.parts if part.name == "body")
            named = (cell for cell in section.beside if re.search(rf"(?i)\b{re.escape(cell.label)} ?\d", typed))
            return [
                *(f"{section.title} {value}" for value in trunk if value is not None),
                *(f"{cell.label} {cell.value}" for cell in named if cell.value is not None),
            ]
        case Cards():
            return [
                f"{card.title} {card.summary}" if has_dice else card.title
                for card in section.cards
                if (has_dice := re.search(r"\dd|d\d", card.summary))
                or fold(card.title.partition(",")[0]) in fold(typed)
            ]
    return []
