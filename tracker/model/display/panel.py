"""The top bar and the action panel around the draft."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tracker.engine.commands import Act, Next
from tracker.engine.rolls.answers import Answers
from tracker.engine.rolls.forms import Pick
from tracker.engine.ruleset.actions import prepare
from tracker.engine.ruleset.views import Pips, Shortcut, Track
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.words import plain, possessive
from tracker.engine.steps import lifecycle
from tracker.engine.steps.own_actions import actions_of, find_action
from tracker.engine.steps.resolve import Done, Refused, resolve
from tracker.engine.steps.taking_actions import objection
from tracker.model.display.chips import Chip, Piece, quiet_badge
from tracker.model.display.notices import Notice, after_the_fight, before_the_fight, unseen_attackers
from tracker.model.display.per_step import once_per_step
from tracker.model.drafts.offers import inherited
from tracker.model.drafts.unapplied import Unapplied
from tracker.model.session import keys
from tracker.model.session.session import FightSession

_MOST_NOTICES = 3
_ONE_LINE = 75  # characters
_ROWS_WHEN_CRAMPED = 2


class Bar(NamedTuple):
    name: str
    rules: str
    clock: str
    undo: str | None
    redo: str | None
    next: str | None


@dataclass(frozen=True, slots=True)
class Offer:
    """An action's button."""

    name: str
    chosen: bool
    common: bool


Group = tuple[str, tuple[Offer, ...]]


class Panel(NamedTuple):
    title: str
    aside: str = ""
    members: tuple[Pick, ...] = ()  # who of those sharing the turn may take the panel; ids joined by spaces
    member: str = ""
    budget: Pips | None = None
    notices: tuple[Notice, ...] = ()
    groups: tuple[Group, ...] = ()
    locked: bool = False  # the actions keep their places, but someone else's roll must be settled first
    hints: tuple[str, ...] = ()
    buttons: tuple[Pick, ...] = ()  # under the hints; each id is a verb's
    card: tuple[tuple[str, str], ...] = ()


def bar(session: FightSession) -> Bar:
    fight, head, titles = session.fight, session.file.head, _titles_to_undo_and_redo(session)
    return Bar(
        name=lifecycle.title(fight),
        rules=f"{session.game.title} · {session.game.switches.preset_name(fight.switches).lower()}",
        clock="Fight over" if fight.ended else session.game.clock.heading(fight.time.now),
        undo="Roll" if session.undoes_dice else titles.get(head),
        redo=titles.get(head + 1),
        next=_next(session),
    )


@once_per_step
def _titles_to_undo_and_redo(session: FightSession) -> dict[int, str]:
    head = session.file.head
    return {number: entry.title for number, entry in session.file.entries(head, head + 1)}


@once_per_step
def _next(session: FightSession) -> str | None:
    if session.fight.ended:
        return None
    if not session.fight.started:
        return "Start the fight"
    outcome = resolve(session.game, session.fight, Next(), Answers())
    coming = session.game.clock.actors(outcome.fight) if isinstance(outcome, Done) else []
    when = outcome.fight.time.now if isinstance(outcome, Done) and session.game.clock.has_timeline else None
    words = [f"{when} s" if when else "", session.fight.title_of(coming)]
    return f"Next: {', '.join(filter(None, words))}" if any(words) else "Next"


def panel(session: FightSession, cramped: bool = False) -> Panel:
    """`cramped`: the pane is too short for a draft and every row of actions."""
    fight, draft, actors = session.fight, session.draft, session.actors
    if draft and (draft.corrects or not isinstance(draft.command, Act)):
        return Panel(_draft_title(session))
    if not actors or (fight.ended and not draft):
        title = fight.ended or ("Between turns" if fight.started else "Set the scene")
        return Panel(title, notices=_notices(session, cramped), hints=_idle_hints(session), buttons=_openers(session))
    turn = session.game.clock.actors(fight)
    in_turn = any(fighter.id == actors[0].id for fighter in turn)
    action, context = (draft.action, draft.context) if draft else (None, None)
    settling = action is not None and context is not None and (context.due is not None or not action.group)
    return Panel(
        title=fight.title_of(actors),
        aside="" if in_turn or not fight.started or fight.ended else _aside(session, turn, settling),
        members=_members(turn) if in_turn and len(turn) > 1 else (),
        member=" ".join(actor.id for actor in actors),
        budget=session.game.display.budget(fight, actors[0]),
        notices=_notices(session, cramped),
        groups=_groups(session, actors[0], cramped),
        locked=settling and not in_turn,
        hints=(_what_now(session, actors, in_turn),),
        card=action.card if action else _card_in_force(session, actors[0]),
    )


def _what_now(session: FightSession, actors: list[Fighter], in_turn: bool) -> str:
    def bar_on(who: Fighter) -> str:
        rules = (session.game.condition(each.name) for each in who.conditions)
        return next((rule.label for rule in rules if rule.bars_actions), "")

    way_on, bars = "N for the next turn" if in_turn else "Esc to go back", [bar_on(each) for each in actors]
    if all(bars):
        return f"{', '.join(dict.fromkeys(bars))}: {session.fight.title_of(actors)} cannot act. Press {way_on}."
    if in_turn and all(_has_spent_the_turn(session, each) for each in actors):
        return f"{possessive(session.fight.title_of(actors))} turn is spent. Press {way_on}."
    return f"Pick an action, or press {way_on}."


def _has_spent_the_turn(session: FightSession, who: Fighter) -> bool:
    budget = None if session.fight.ended else session.game.display.budget(session.fight, who)
    return budget is not None and not budget.left


def _aside(session: FightSession, turn: list[Fighter], settling: bool) -> str:
    if not settling:
        return "out of turn"
    return f"then on to {session.fight.title_of(turn)}" if turn else ""


def _card_in_force(session: FightSession, actor: Fighter) -> tuple[tuple[str, str], ...]:
    return session.game.action(name).card if (name := session.game.display.in_force(session.fight, actor)) else ()


def _draft_title(session: FightSession) -> str:
    draft = session.draft
    assert draft is not None
    if what := draft.correcting:
        return (
            f"{'Strike out' if what.strikes else 'Correct'}: {session.file.entries(what.step, what.step)[0][1].title}"
        )
    if draft.asks_initiative:
        return "Initiative"
    who = getattr(draft.command, "who", ())
    return f"{draft.command.do.title()}: {session.fight.title_of(session.fight.find(*who))}"


def _openers(session: FightSession) -> tuple[Pick, ...]:
    if session.fight.started or session.fight.ended:
        return ()
    both_sides = {"party", "foes"} <= {fighter.side for fighter in session.fight.fighters.values()}
    ways_in: tuple[Pick, ...] = (Pick("add", "Add fighters…"), Pick("library", "Library"), Pick("paste", "Paste…"))
    ways_in += () if session.fight.notes else (Pick("fight notes", "Notes…"),)
    return (*ways_in, Pick("forecast", "Forecast…")) if both_sides else ways_in


def _idle_hints(session: FightSession) -> tuple[str, ...]:
    if session.fight.ended:
        return ("Every step is saved. Export the log, or resume the fight from the menu.",)
    if session.fight.started:
        return ("Press N for the next turn.",)
    return (
        f"1. Add the party. A name is enough: type “Ada, Bo, Cy party” on the {keys.name('Ctrl+K')} line.",
        f"2. Add foes: “5 thug”, or with numbers, “3 thug {session.game.sheets.shorthand_example}”.",
        "3. Start the fight. You are asked for whatever the order of turns needs.",
    )


def _members(turn: list[Fighter]) -> tuple[Pick, ...]:
    together = [Pick(" ".join(each.id for each in turn), f"All {len(turn)} together")] if turn[0].group else []
    return (*together, *(Pick(each.id, each.name) for each in turn))


def _groups(session: FightSession, actor: Fighter, cramped: bool) -> tuple[Group, ...]:
    groups: dict[str, list[Offer]] = {}
    command = session.draft.command if session.draft else None
    for action in actions_of(session.game, session.fight, actor):
        if action.group:
            chosen = isinstance(command, Act) and command.action == action.id
            common = action.is_common(session.fight, actor)
            groups.setdefault(action.group, []).append(Offer(action.label, chosen, common))
    rows = [name for name, offers in groups.items() if any(offer.common for offer in offers)]
    # The rows depend on the pane's size and never on the draft, so that no button moves under the pointer.
    for name in rows[_ROWS_WHEN_CRAMPED:] if cramped else ():
        groups[name] = [replace(offer, common=False) for offer in groups[name]]
    return tuple((name, tuple(offers)) for name, offers in groups.items())


def tip_of(session: FightSession, name: str, reason: str | None) -> str:
    action = find_action(session.game, session.fight, session.actors[0], name)
    lines = [
        action.help + (f" ({keys.name(action.key)})" if action.key else ""),
        *(f"{heading}: {text}" for heading, text in action.card),
    ]
    return "\n".join([*lines, *([f"{reason}. You can take it anyway."] if reason else [])])


def barred(session: FightSession, name: str) -> str | None:
    """A player's costs are never enforced, but once they have spent some, their buttons are dimmed like anyone's."""
    actor = session.actors[0]
    action = find_action(session.game, session.fight, actor, name)
    target = inherited(session.draft, name).get("target") if session.draft else None
    budget = session.game.display.budget(session.fight, actor) if actor.own_sheet and not session.fight.ended else None
    if budget and budget.left < budget.of:
        actor = actor.replace(own_sheet=False)
    return objection(action, prepare(action, session.fight, actor, {"target": target}, lenient=True))


def _notices(session: FightSession, cramped: bool) -> tuple[Notice, ...]:
    fight = session.fight
    closed = [_unapplied(session, each) for each in session.drafts.unapplied[-1:]]
    if fight.ended:
        if session.draft:
            return tuple(closed)
        return (*closed, *_owed(session, 1 if cramped else 2), *after_the_fight(session, 3 if cramped else 6))
    notices = _owed(session, 1 if session.draft else _MOST_NOTICES)  # a draft needs the room
    if not (cramped and session.draft) and not notices and not closed and (settled := _just_settled(session)):
        notices.append(Notice("Done", settled))
    if fight.started and (verdict := lifecycle.verdict(fight)):
        notices.append(Notice("Over?", f"{verdict}.", verb="end", button="End fight"))
    if not fight.started:
        notices += before_the_fight(session)
    notices += unseen_attackers(session)
    tracks = tracked(fight) if (tracked := session.game.display.tracks) else ()
    return (*closed, *notices, *(_track(session, track) for track in tracks))


def _owed(session: FightSession, most: int) -> list[Notice]:
    """The most pressing of what is due. The rows show the rest."""
    fight, command = session.fight, session.draft.command if session.draft else None
    in_hand = command.due if isinstance(command, Act) else None
    with_it = session.draft.dues[1:] if session.draft else []
    pressing = (due for due in reversed(fight.due) if due.id == in_hand or not quiet_badge(session.game, fight, due))
    newest_first = [due for due in pressing if due not in with_it]
    first = [each.id for each in fight.in_order() if each.side == "party"] if fight.ended else fight.time.active
    owed = sorted(newest_first, key=lambda due: (due.id != in_hand, due.owner not in first))
    shown = owed[:most]
    notices = [Notice("Due", _due_text(session, due.id), due.owner, due.id, in_hand=due.id == in_hand) for due in shown]
    if with_it and notices:
        notices[0] = replace(notices[0], text=f"{shown[0].label}, for {len(with_it) + 1} fighters.")
    if more := len(owed) - len(shown):
        notices[-1] = replace(notices[-1], pieces=(Chip(f"{more} more", "fire", "Each is a badge on its row."),))
    return notices


def _unapplied(session: FightSession, closed: Unapplied) -> Notice:
    seed = str(closed.draft.answers.seed)
    reopen = Chip(
        "Reopen", "info", "Bring the draft back, with its dice.", key=seed, click=partial(session.reopen, closed)
    )
    discard = Chip("Discard", "plain", key=seed, click=partial(session.discard, closed))
    if not closed.can_reopen(session.fight, session.file.head):
        return Notice("Not applied", f"{closed.text} It is over by now: enter what it did by hand.", pieces=(discard,))
    return Notice("Not applied", closed.text, pieces=(reopen, discard))


def _track(session: FightSession, track: Track) -> Notice:
    def chip(text: str, shortcut: Shortcut) -> Chip:
        click = partial(session.take_shortcut, track.who, shortcut)
        return Chip(text, "info", shortcut.label, key=f"{track.who} {shortcut}", click=click)

    pieces: list[Piece] = []
    for meter in track.meters:
        label, left, of = meter.pips.label, meter.pips.left, meter.pips.of
        count = f"{left} of {of}"
        dots = "●" * min(left, of) + "○" * (of - left) if of <= 10 else ""
        pieces += [Chip(f"{label} {dots or count}", "warn", count), chip("−", meter.down), chip("+", meter.up)]
    pieces += [chip(each.label if index else f"{each.label}  X", each) for index, each in enumerate(track.shortcuts)]
    return Notice(track.tag, track.text, pieces=tuple(pieces))


@once_per_step
def _due_text(session: FightSession, due_id: str) -> str:
    """Its target number comes from running the rule as far as its first test."""
    due = next(each for each in session.fight.due if each.id == due_id)
    command = Act(who=(due.owner,), action=due.action, due=due.id)
    outcome = resolve(session.game, session.fight, command, Answers(rolls="none"))
    test = None if isinstance(outcome, Refused) else next((q for q in outcome.questions if q.needs), None)
    needs = f" {test.label} {plain(test.needs.total)}." if test and test.needs and test.needs.known else ""
    return f"{session.fight.name_of(due.owner)}: {due.label}.{needs}"


@once_per_step
def _just_settled(session: FightSession) -> str:
    """One line. What is longer, such as a whole party's test, is left to the log just below."""
    file = session.file
    if not (isinstance(command := file.command(file.head), Act) and command.due):
        return ""
    entry = file.entries(file.head)[0][1]
    return entry.text if len(entry.text) <= _ONE_LINE else f"{entry.title}. The log has what came of it."
