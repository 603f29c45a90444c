"""The strips above the draft, and those that belong before and after a fight."""

from dataclasses import dataclass
from functools import partial

from tracker.engine.commands import Edit, SavedMember
from tracker.engine.ruleset.carry_over import REST
from tracker.engine.state.words import listed
from tracker.engine.steps import lifecycle
from tracker.model.display.chips import Chip, Piece
from tracker.model.session import evening, parties
from tracker.model.session.session import FightSession
from tracker.storage.party import party_saving

_MOST_PARTIES = 3  # the Ctrl+K line and the library have them all
_MOST_UNTREATED = 5


@dataclass(frozen=True, slots=True)
class Notice:
    tag: str
    text: str
    owner: str = ""
    due: str = ""
    verb: str = ""  # the id of what its button does, if it is no due item
    in_hand: bool = False
    pieces: tuple[Piece, ...] = ()
    button: str = "Settle"


def before_the_fight(session: FightSession) -> list[Notice]:
    notes = " ".join(session.fight.notes.split())
    return [*_saved_parties(session), *([Notice("Notes", notes, verb="fight notes", button="Open")] if notes else [])]


def _saved_parties(session: FightSession) -> list[Notice]:
    names = parties.waiting_to_join(session.fight)[:_MOST_PARTIES]
    chips = tuple(
        Chip(
            f"Add {name[:40]}",
            "info",
            "As they were last saved.",
            key=name,
            click=partial(parties.add_party, session, name),
        )
        for name in names
    )
    return [Notice("Party", "Saved in the library.", pieces=chips)] if chips else []


def unseen_attackers(session: FightSession) -> list[Notice]:
    """Offered before the blow is applied, since someone enters the players' story only from when they are revealed."""
    draft, fighters = session.draft, session.fight.fighters
    hidden = [each for each in session.actors if each.hidden and each.side != "neutral"]
    if not (draft and hidden and any(not fighters[each].hidden for each in draft.targets if each in fighters)):
        return []
    who = tuple(each.id for each in hidden)
    click = partial(session.do, Edit(who=who, path="hidden", label="Hidden", value=False), "all")
    reveal = Chip("Reveal", "info", "The draft stays, with its dice.", key=" ".join(who), click=click)
    return [Notice("Hidden", "The players will not be told who did this.", pieces=(reveal,))]


def after_the_fight(session: FightSession, most_members: int) -> list[Notice]:
    log = Notice("Over", "The log is ready to keep.", verb="export", button="Export the log…")
    return [*_untreated(session), log, *_party(session, most_members), *_rest(session), *_next(session)]


def _untreated(session: FightSession) -> list[Notice]:
    if not (suffering := lifecycle.still_suffering(session.game, session.fight)):
        return []
    more = [f"{len(suffering) - _MOST_UNTREATED} more"] if len(suffering) > _MOST_UNTREATED else []
    text = f"{listed([*suffering[:_MOST_UNTREATED], *more])}. Treat it, or resume to play it out."
    return [Notice("Untreated", text, verb="resume", button="Resume")]


def _rest(session: FightSession) -> list[Notice]:
    hurt = [each.name for each in parties.living(session.fight) if session.game.sheets.carry_over.needs_rest(each)]
    text = f"{listed(hurt) if len(hurt) <= 3 else f'{len(hurt)} of the party'} could do with it."
    return [Notice(REST, text, verb="rest", button="Rest…")] if hurt and not session.draft else []


def _party(session: FightSession, most: int) -> list[Notice]:
    saves = session.history.saves_since_the_end
    ours = [each for each in session.fight.in_order() if each.side == "party"]
    if not saves:
        text = "Not saved. Carry the party into the next fight, as they stand or rested."
        return [Notice("Party", text, verb="save party", button="Save the party…")] if ours else []
    members = party_saving.as_one(saves)
    told = sorted(
        (each for each in members.values() if each.changes or each.clashes), key=lambda each: not each.clashes
    )
    words = [f"{saves[-1].party} is saved" + ("." if told or saves[-1].named else "; nothing had changed.")]
    if not session.history.party_just_saved:
        words.append("Your edits since are saved when you leave.")
    if len(told) > most:
        words.append(f"{len(told) - most} more have changed.")
    if left_out := [each.name for each in ours if each.id not in members]:
        words.append(f"Not in it: {', '.join(left_out[:5])}.")
    head = Notice("Party", " ".join(words), verb="save party", button="Change…")
    return [head, *(_member(session, each) for each in told[:most])]


def _member(session: FightSession, member: SavedMember) -> Notice:
    pieces: list[Piece] = [Chip(text, "warn", "Both have changed this.") for text in member.clashes[:3]]
    if member.clashes:
        pieces.append("The library’s is kept." if member.kept_library else "This fight’s is taken.")
    if member.clashes and session.history.party_just_saved:
        other = "Take this fight’s" if member.kept_library else "Keep the library’s"
        pieces.append(Chip(other, "info", key=member.who, click=partial(parties.settle_clash, session, member.who)))
    return Notice(session.fight.name_of(member.who)[:30], ", ".join(member.changes), pieces=tuple(pieces))


def _next(session: FightSession) -> list[Notice]:
    name = parties.name_of(session.fight)
    if coming := evening.next_after(session):
        return [
            Notice("Next", f"{coming.name}, with {name}." if name else coming.name, verb="next fight", button="Open it")
        ]
    return [Notice("Next", f"A new fight with {name}.", verb="next fight", button="Start it")] if name else []
