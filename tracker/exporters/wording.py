"""The recap's sentences. It reads only the allowed view, and an action or condition not listed here still gets one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracker.engine.words import listed
from tracker.exporters.allowed import Deed, Happening, Seen, Shift

# The first word takes an "s" for one actor. "{}" is the target.
BLOWS = {
    "Attack": "attack {}",
    "Standard Attack": "attack {}",
    "Semi-Auto": "fire a burst at {}",
    "Full Auto": "fire on full auto at {}",
    "Charge": "charge {}",
    "Swift Attack": "strike swiftly at {}",
    "Lightning Attack": "rain blows on {}",
    "All Out Attack": "attack {} all out",
    "All-Out Attack": "attack {} all out",
    "Guarded Attack": "attack {} warily",
    "Called Shot": "make a called shot at {}",
    "Sneak Attack": "ambush {}",
    "Move and Attack": "attack {} on the move",
    "Jab": "jab at {}",
    "Aggressive": "attack {} aggressively",
    "Free Attack": "get a free attack on {}",
    "Perfect Counter": "counter {}",
    "Near-Perfect Strike": "strike back at {}",
}
DEEDS = {
    "Knockout": "attempt to knock {} out",
    "Stun": "attempt to stun {}",
    "Takedown": "attempt to take {} down",
    "Knock Down": "attempt to knock {} down",
    "Grapple": "grab at {}",
    "Feint": "feint at {}",
    "Manoeuvre": "attempt to force {} back",
    "Maneuver": "attempt to force {} back",
    "Evaluate": "size {} up",
    "Hold at Bay": "work to hold {} at bay",
    "Warn": "warn {}",
    "Aim": "take aim",
    "Full Aim": "take careful aim",
    "Move": "move",
    "Full Move": "move",
    "Split Move": "move",
    "Jump/Leap": "leap",
    "Run": "run",
    "Tactical Advance": "advance from cover to cover",
    "Disengage": "break away",
    "Withdraw": "withdraw",
    "Flee": "run for it",
    "Set for Charge": "brace for a charge",
    "Engage": "close to melee",
    "Close In": "close in",
    "Suppressive Fire": "lay down suppressive fire",
    "Overwatch": "stand ready to fire",
    "Overwatch Shot": "open fire",
    "Control Grapple": "wrestle on",
    "Escape Grapple": "struggle to get free",
    "Escape": "struggle to get free",
    "Break Free": "struggle to get free",
    "Smother Flames": "beat at the flames",
    "Guard": "stand guard",
    "Brace": "brace a weapon",
    "Defensive Stance": "concentrate on defence",
    "All-Out Defense": "concentrate on defence",
    "Parrying Stance": "stand ready to parry",
    "Delay": "wait",
    "Wait": "wait",
    "Hold": "wait",
    "Ready": "get a weapon ready",
    "Reload": "reload",
    "Clear Jam": "work at a jam",
    "Concentrate": "concentrate",
    "Catch Breath": "pause for breath",
    "Cast": "work a spell",
    "Use Skill": "attempt a skill",
    "Heal": "give first aid",
    "Rest": "rest",
}
# The conditions that these give or take away say it all.
UNSAID = (
    "Stand",
    "Stand/Mount",
    "Stand Up",
    "Change Posture",
    "Crouch",
    "Do Nothing",
    "Full Parry",
    "Fight Defensively",
)
_BOOKKEEPING = ("", "Free", "Contests")  # groups of actions that are tests and tallies, not deeds

# What follows "is" and "is no longer". Names that end in -ed or -ing need no entry.
STATES = {
    "Prone": "prone",
    "Unaware": "unaware",
    "Helpless": "helpless",
    "Unconscious": "unconscious",
    "Ablaze": "ablaze",
    "In flames": "in flames",
    "In a vehicle": "in a vehicle",
    "Fatigue": "fatigued",
    "Blood loss": "losing blood",
    "Toxic": "poisoned",
    "Lost limb": "maimed",
    "Low cover": "behind low cover",
    "High cover": "behind high cover",
    "Darkness": "in darkness",
    "Fog": "in fog",
    "Higher ground": "on higher ground",
    "Difficult ground": "on difficult ground",
    "Arduous ground": "on arduous ground",
    "Two weapons": "fighting with two weapons",
    "Shock": "reeling",
    "Mortal wound": "mortally wounded",
    "Collapsed": "in a heap",
    "Trauma": "writhing in pain",
    "Knocked out": "knocked out",
    "Full parry": "on full parry",
    "Fighting defensively": "fighting defensively",
}
_FALLS = {
    "fighting": "is back in the fight",
    "down": "goes down",
    "dead": "dies",
    "surrendered": "surrenders",
    "fled": "flees",
}
_MOST_NAMED = 8
_IN_VAIN = ", to no effect"


def sentences(happening: Happening) -> list[str]:
    if happening.kind == "start":
        return [_opening(happening.present)]
    if happening.kind in ("end", "resume"):
        return [f"{happening.verdict or 'The fight goes on'}."]
    if happening.kind == "correction":
        return [f"Correction: {line}" for shift in happening.shifts for line in _corrected(shift)]
    deed, shifts = happening.deed, happening.shifts
    lone = deed.targets[0].key if deed and len(deed.targets) == 1 else None
    struck = next((each for each in shifts if _key(each) == lone), None)
    told = _deed(deed, struck, shifts) if deed else ""
    wound_told = bool(told and deed and deed.action in BLOWS)
    lines = [told] if told else []
    lines += _comings_and_goings(shifts)
    for shift in sorted(shifts, key=lambda each: each is not struck):
        if shift.old and shift.new:
            lines += _changes(shift, shift.old, shift.new, wound_told and shift is struck and shift.hurt)
    return lines


def together(first: Happening, then: Happening) -> Happening | None:
    """Two blows at one target that both came to nothing, as one, so that a run of misses takes one sentence."""
    one, other = first.deed, then.deed
    if not (one and other and first.time == then.time and one.action == other.action and _alike(one, other)):
        return None
    if not all(len(told := sentences(each)) == 1 and told[0].endswith(f"{_IN_VAIN}.") for each in (first, then)):
        return None
    return replace(first, deed=replace(one, actors=(*one.actors, *other.actors)))


def _alike(one: Deed, other: Deed) -> bool:
    same_target = [each.key for each in one.targets] == [each.key for each in other.targets]
    return same_target and {each.key for each in one.actors}.isdisjoint(each.key for each in other.actors)


def _key(shift: Shift) -> str:
    return shift.new.key if shift.new else ""


def _names(fighters: Sequence[Seen]) -> str:
    names = [each.name for each in fighters]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
    return listed(names)


def _does(fighters: Sequence[Seen], phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    ending = "" if len(fighters) > 1 else "es" if verb.endswith("sh") else "s"
    return f"{_names(fighters)} {verb}{ending}{space}{rest}"


def _opening(present: Sequence[Seen]) -> str:
    ours = [each for each in present if each.side in ("party", "allies")]
    foes = [each for each in present if each.side == "foes"]
    return f"The fight begins: {_does(ours, 'face')} {_names(foes)}." if ours and foes else "The fight begins."


def _deed(deed: Deed, struck: Shift | None, shifts: Sequence[Shift]) -> str:
    target = _names(deed.targets)
    phrase = BLOWS.get(deed.action) or DEEDS.get(deed.action, "")
    if phrase and (target or "{}" not in phrase):
        told = _does(deed.actors, phrase.replace("{}", target))
        return f"{told}{_result(struck, shifts) if deed.action in BLOWS else ''}."
    if deed.action in UNSAID or (deed.group in _BOOKKEEPING and not (target and deed.group == "")):
        return ""
    if not deed.action:
        return f"{_does(deed.actors, f'attack {target}')}." if struck and struck.hurt else ""
    return f"{_does(deed.actors, f'use {deed.action}')}{f' on {target}' if target else ''}."


def _result(struck: Shift | None, shifts: Sequence[Shift]) -> str:
    if not (struck and struck.hurt and struck.old and struck.new):
        marked = struck and struck.old and struck.new and _states(struck.old, struck.new)
        return "" if marked or any(each.hurt for each in shifts) else _IN_VAIN
    if struck.amount:
        return f" for {struck.amount} damage"
    fresh = struck.new.looks != struck.old.looks and struck.new.status == "fighting"
    return f", leaving them {struck.new.looks}" if fresh else ", wounding them"


def _comings_and_goings(shifts: Sequence[Shift]) -> Iterator[str]:
    for was_there, coming, going in (
        (False, "join the fight", "leave the fight"),
        (True, "come into view", "drop out of sight"),
    ):
        alike = [each for each in shifts if each.was_there == was_there]
        if came := [each.new for each in alike if each.new and not each.old]:
            yield f"{_does(came, coming)}."
        if went := [each.old for each in alike if each.old and not each.new and each.old.status == "fighting"]:
            yield f"{_does(went, going)}."


def _changes(shift: Shift, old: Seen, new: Seen, wound_told: bool) -> list[str]:
    if old.name != new.name:
        return [f"{old.name} turns out to be {new.name}."]
    words = [] if wound_told else _wound(shift, old, new)
    words += [_FALLS[new.status]] if old.status != new.status else []
    words += _states(old, new) if new.status in ("fighting", "down") else []
    return [f"{new.name} {listed(words)}."] if words else []


def _corrected(shift: Shift) -> list[str]:
    """Nobody was struck or healed: the earlier telling was wrong."""
    old, new = shift.old, shift.new
    if not (old and new):
        return []
    words = [f"has taken {shift.amount} {'more' if shift.hurt else 'less'} damage"] if shift.amount else []
    words += [f"is {new.looks}"] if not shift.amount and old.looks != new.looks else []
    words += [_FALLS[new.status]] if old.status != new.status else []
    words += _states(old, new)
    return [f"{new.name} {listed(words)}."] if words else []


def _wound(shift: Shift, old: Seen, new: Seen) -> list[str]:
    if shift.hurt and shift.amount:
        return [f"takes {shift.amount} damage"]
    if shift.hurt:
        return [f"is {new.looks}" if new.looks != old.looks and new.status == "fighting" else "is wounded"]
    return [f"heals {shift.amount} damage" if shift.amount else "looks better"] if shift.healed else []


def _states(old: Seen, new: Seen) -> list[str]:
    had, has = ([each.name for each in seen.conditions if each.notable] for seen in (old, new))
    gained, lost = [name for name in has if name not in had], [name for name in had if name not in has]
    words = [f"is {listed(states)}"] if (states := [_state(name) for name in gained if _state(name)]) else []
    words += [f"has {_thing(name)}" for name in gained if not _state(name)]
    if new.status == "fighting":
        states = [_state(name) for name in lost if _state(name) and name != "Shock"]  # it passes every turn
        words += [f"is no longer {listed(states, 'or')}"] if states else []
        words += [f"no longer has {_thing(name)}" for name in lost if not _state(name)]
    return words


def _state(name: str) -> str:
    return STATES.get(name) or (name.lower() if name.endswith(("ed", "ing")) else "")


def _thing(name: str) -> str:
    return f"a {name.lower()}" if name.startswith("Crippled ") else name
