"""The recap's sentences. They are made only from the allowed view, which brings each game's own phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracker.engine.state.words import counted, listed
from tracker.exporters.players.blows import BlowTeller
from tracker.exporters.players.seen import UNSEEN, Deed, Happening, Seen, Shift
from tracker.exporters.players.sentences import THEMSELVES, Sentence, names

_FALLS = {
    "fighting": "be back in the fight",
    "down": "go down",
    "dead": "die",
    "surrendered": "surrender",
    "fled": "flee",
}


class Teller:
    """Tells a fight's steps, first to last."""

    def __init__(self) -> None:
        self._blows = BlowTeller()

    def sentences(self, happening: Happening) -> list[Sentence]:
        return [replace(each, steps=(happening.step,), time=happening.time) for each in self._told(happening)]

    def _told(self, happening: Happening) -> list[Sentence]:
        if happening.kind == "start":
            return [Sentence(ending=_opening(happening.present))]
        if happening.kind == "note":
            return [Sentence(ending=happening.note)]
        if happening.kind in ("end", "resume"):
            return [Sentence(ending=f"{happening.verdict or 'The fight goes on'}.")]
        if happening.kind == "correction":
            return [Sentence(ending=f"Correction: {each}") for shift in happening.shifts for each in _corrected(shift)]
        deed, wounds_told = _deed(happening)
        told = [*deed, *self._blows.sentences(happening), *_comings_and_goings(happening.shifts)]
        wounds_told |= {each.whom.key for each in happening.events if each.wounds and each.whom}
        for shift in happening.shifts:
            if shift.old and shift.new:
                told += _changes(shift, shift.old, shift.new, shift.hurt and shift.new.key in wounds_told)
        return told


def _opening(present: Sequence[Seen]) -> str:
    there = [each for each in present if each.status != "dead"]
    ours = tuple(each for each in there if each.side in ("party", "allies"))
    foes = [each for each in there if each.side == "foes"]
    return f"The fight begins: {Sentence(ours, (f'face {names(foes)}',))}" if ours and foes else "The fight begins."


def _deed(happening: Happening) -> tuple[list[Sentence], set[str]]:
    """The step's own action, unless its attacks tell it, and the keys of those whose wounds that has told."""
    if not (deed := happening.deed):
        return [], set()
    actors = {each.key for each in deed.actors}
    attacked = any(each.kind == "attack" and each.who and each.who.key in actors for each in happening.events)
    if attacked and (deed.is_blow or deed.is_prelude or "{}" in deed.phrase or not deed.phrase):
        return [], set()
    if deed.is_blow and deed.targets and not happening.events:
        return _blow_by_its_result(deed, happening.shifts)
    phrase = _phrase(deed, any(each.hurt for each in happening.shifts))
    if phrase and not attacked and actors <= _struck_down(happening):
        phrase = f"start to {phrase}"
    return [Sentence(deed.actors, (phrase,))] if phrase else [], set()


def _struck_down(happening: Happening) -> set[str]:
    """The keys of those whom another's blow felled in this step, such as a shot that interrupts a run."""
    hits = (each for each in happening.events if each.kind == "hit")
    struck = {each.whom.key for each in hits if each.whom and not (each.who and each.who.key == each.whom.key)}
    return struck & {each.new.key for each in happening.shifts if each.new and each.new.status in ("down", "dead")}


def _phrase(deed: Deed, hurts: bool) -> str:
    target = _whom(deed)
    if deed.phrase and (target or "{}" not in deed.phrase):
        return deed.phrase.replace("{}", target) + (f" for {deed.lasts}" if deed.lasts else "")
    if deed.untold:
        return ""
    if not deed.action:
        return f"attack {target}" if hurts and target else ""
    return f"use {deed.action} on {target}" if target else f"use {deed.action}"


def _whom(deed: Deed) -> str:
    own = [each.key for each in deed.actors] == [each.key for each in deed.targets]
    return THEMSELVES if own else names(deed.targets)


def _blow_by_its_result(deed: Deed, shifts: Sequence[Shift]) -> tuple[list[Sentence], set[str]]:
    """Steps of format 1 hold no events, so all that is known is what changed."""
    phrase = deed.phrase.replace("{}", names(deed.targets))
    struck = next((each for each in shifts if each.new and [each.new.key] == [t.key for t in deed.targets]), None)
    if not (struck and struck.hurt and struck.old and struck.new):
        marked = struck and struck.old and struck.new and _states(struck.old, struck.new)
        in_vain = not (marked or any(each.hurt for each in shifts))
        return [Sentence(deed.actors, (phrase,), ", without harming them" if in_vain else "")], set()
    fresh = struck.new.looks != struck.old.looks and struck.new.status == "fighting"
    result = f", leaving them {struck.new.looks}" if fresh else ", wounding them"
    ending = f" for {struck.amount} damage" if struck.amount else result
    return [Sentence(deed.actors, (phrase,), ending)], {struck.new.key}


def _comings_and_goings(shifts: Sequence[Shift]) -> Iterator[Sentence]:
    for was_there, coming, going in (
        (False, "join the fight", "leave the fight"),
        (True, "come into view", "drop out of sight"),
    ):
        alike = [each for each in shifts if each.was_there == was_there]
        if came := tuple(each.new for each in alike if each.new and not each.old):
            yield Sentence(came, (coming,))
        if went := tuple(each.old for each in alike if each.old and not each.new and each.old.status == "fighting"):
            yield Sentence(went, (going,))


def _changes(shift: Shift, old: Seen, new: Seen, wound_told: bool) -> list[Sentence]:
    if old.name != new.name:
        return [Sentence(ending=f"{old.name} turns out to be {new.name}.")]
    phrases = [] if wound_told else _wound(shift, old, new)
    phrases += [_FALLS[new.status]] if old.status != new.status else []
    phrases += _states(old, new) if new.status in ("fighting", "down") else []
    return [Sentence((new,), tuple(phrases))] if phrases else []


def _corrected(shift: Shift) -> list[Sentence]:
    """A correction of format 1 rewrote nothing. Nobody was struck or healed: the earlier telling was wrong."""
    old, new = shift.old, shift.new
    if not (old and new):
        return []
    phrases = [f"have taken {shift.amount} {'more' if shift.hurt else 'less'} damage"] if shift.amount else []
    phrases += [f"be {new.looks}"] if not shift.amount and old.looks != new.looks else []
    phrases += [_FALLS[new.status]] if old.status != new.status else []
    phrases += _states(old, new)
    return [Sentence((new,), tuple(phrases))] if phrases else []


def _wound(shift: Shift, old: Seen, new: Seen) -> list[str]:
    if shift.hurt and shift.amount:
        return [f"take {shift.amount} damage"]
    if shift.hurt and new.status == "dead" != old.status:
        return []  # “dies” says it
    if shift.hurt:
        return [f"be {new.looks}" if new.looks != old.looks and new.status == "fighting" else "be wounded"]
    if not shift.healed:
        return []
    return [f"regain {counted(shift.amount, 'point')} of health" if shift.amount else "look better"]


def _states(old: Seen, new: Seen) -> list[str]:
    had, has = ({each.name: each for each in seen.conditions if each.notable} for seen in (old, new))
    gained = [each for name, each in has.items() if name not in had]
    lost = [each for name, each in had.items() if name not in has and not each.fleeting]
    phrases = [f"be {listed(states)}"] if (states := [each.state for each in gained if each.state]) else []
    phrases += [f"have {each.thing}" for each in gained if not each.state]
    if new.status == "fighting":
        states = [each.state for each in lost if each.state]
        phrases += [f"be no longer {listed(states, 'or')}"] if states else []
        phrases += [f"no longer have {each.thing}" for each in lost if not each.state]
    return phrases


def party_tally(happenings: Sequence[Happening], felled: Sequence[tuple[str, Seen]]) -> list[str]:
    """A line for each of the party. `felled` has each fallen fighter, after the key of whoever struck them last."""
    party: dict[str, Seen] = {}
    landed: Counter[str] = Counter()
    harmless: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for happening in happenings:
        landed.update(who.key for who, whom in happening.strikes if whom.side != "party")
        for hit in (each for each in happening.events if each.kind == "hit" and not each.wounds):
            if hit.who and hit.whom and hit.whom.side != "party":
                (landed if hit.whom is UNSEEN else harmless)[hit.who.key] += 1  # what it did to the hidden is unknown
        seen = (*happening.present, *(each.new for each in happening.shifts))
        party |= {each.key: each for each in seen if each and each.side == "party"}
        taken.update({each.new.key: each.amount for each in happening.shifts if each.hurt and each.new and each.amount})
    victims: dict[str, list[Seen]] = defaultdict(list)
    for key, victim in felled:
        victims[key] += [victim] if victim.side == "foes" else []
    lines = []
    for key, member in party.items():
        deeds = [f"landed {_hits(landed[key], harmless[key])}"] if landed[key] or harmless[key] else []
        deeds += [f"felled {names(victims[key])}"] if victims[key] else []
        deeds += [f"took {taken[key]} damage"] if taken[key] else [] if member.status == "dead" else ["took no harm"]
        lines += [f"{member.name} {listed(deeds)}."] if deeds else []
    return lines


def _hits(wounding: int, harmless: int) -> str:
    if not wounding:
        return counted(harmless, "harmless hit")
    return counted(wounding + harmless, "hit") + (f" ({harmless} harmless)" if harmless else "")
