"""What a fighter's row shows: current defences and Move, FP, and the maneuver with what it has built up."""

import re

from tracker.engine.ruleset.views import Mark, RowFacts, Shortcut
from tracker.engine.state.words import counted, plain, signed
from tracker.rules.gurps.attack import defence_scores
from tracker.rules.gurps.attack.defence_scores import Defence, Threat
from tracker.rules.gurps.character import holds, mobility, names
from tracker.rules.gurps.character.sheet import UNLISTED_WEAPONS, Fight, Fighter, Weapon
from tracker.rules.gurps.close_combat import wrestling
from tracker.rules.gurps.display import spell_marks
from tracker.rules.gurps.maneuvers import feints, suppression
from tracker.rules.gurps.turns import states, turn, weapons
from tracker.rules.gurps.turns.cards import CARDS

KINDS: tuple[defence_scores.Kind, ...] = ("dodge", "parry", "block")


def row(fight: Fight, who: Fighter) -> RowFacts:
    line = _line(fight, who)
    initials = " ".join(f"{name[0]}{score}" for name, score in re.findall(r"(\w+) (−?\d+)", line))
    brief = f"No defence {initials}".strip() if line.startswith("No") else initials
    return RowFacts(
        marks=(*_maneuver_marks(fight, who), *_state_marks(fight, who)),
        line=line,
        brief=f"{brief}  {pool(who)}".strip() if who.sheet.fp_lost else brief,
        pool=pool(who),
    )


def best_defences(fight: Fight, who: Fighter) -> dict[defence_scores.Kind, Defence]:
    if defence_scores.barred(fight, who, Threat()):
        return {}
    return {way.kind: way for way in reversed(defence_scores.available(fight, who, Threat()))}


def score(way: Defence | None) -> str:
    return "–" if way is None else plain(way.sum.total) if way.sum.known else "?"


def _line(fight: Fight, who: Fighter) -> str:
    best, move = best_defences(fight, who), mobility.yards(fight, who)
    if best and move is None and not any(way.sum.known for way in best.values()):
        return ""
    known = (kind for kind in KINDS if kind not in best or best[kind].sum.known)
    scores = [f"{kind.title()} {score(best.get(kind))}" for kind in known] if best else ["No defence"]
    return " · ".join(scores if move is None else [*scores, f"Move {move}"])


def pool(who: Fighter) -> str:
    if who.sheet.fp is None:
        return f"FP −{who.sheet.fp_lost}" if who.sheet.fp_lost else ""
    return f"FP {plain(who.sheet.fp)}/{who.sheet.score('FP')}"


def maneuver_text(who: Fighter) -> str:
    """The maneuver and what it has built up, such as “Evaluate +2”. The target's name is left to the caller."""
    last = who.sheet.maneuver
    match last.name:
        case names.EVALUATE:
            return f"Evaluate +{last.count}"
        case names.AIM if not last.count:
            return "Aim lost"
        case names.AIM:
            bonus = feints.aim_bonus(who)
            return f"Aim {signed(bonus.total) if bonus.known else counted(last.count, 'turn')}"
        case names.FEINT:
            return f"Feint −{last.count}" if last.count else "Feint failed"
        case names.CONCENTRATE if last.option == names.CASTING:
            progress = f"Casting {last.note} · {last.count} of {last.of}" if last.count else f"{last.note} lost"
            return names.CONCENTRATE if last.count == last.of else progress
        case names.READY | names.CONCENTRATE:
            progress = "" if last.of == last.count == 1 else f" {last.count}{f' of {last.of}' if last.of else ''}"
            return " · ".join(filter(None, [last.name + progress, last.note]))
        case names.ALL_OUT_DEFENSE:
            return f"{last.name} · {last.option.title()}{'' if last.option == 'double' else ' +2'}"
        case names.MOVE if last.count > 1:
            return "Move · Sprint"
    return " · ".join(filter(None, [last.name, last.option.title(), last.note]))


def _maneuver_marks(fight: Fight, who: Fighter) -> list[Mark]:
    last = who.sheet.maneuver
    if last.name not in CARDS or not (turn.in_force(who) or last.count):
        return []
    if fight.ended and not (last.of and last.count < last.of):  # only a task that is under way outlasts the fight
        return []
    text = maneuver_text(who) + (f" · {fight.name_of(last.target)}" if last.target and last.count else "")
    tip = "\n".join(f"{heading}: {line}" for heading, line in CARDS[last.name].lines)
    if turn.waiting(who):
        return [Mark(text, "good", f"Click to set it off.\n{tip}", Shortcut(names.ATTACK))]
    if states.concentrating(who):
        return [Mark(text, "good", f"Click if something distracts them.\n{tip}", Shortcut(names.KEEP_CONCENTRATION))]
    if _readying(who):
        return [Mark(text, "good", f"Click to carry on.\n{tip}", Shortcut(names.READY), pressing=True)]
    if suppression.active(who):
        text = f"Suppressing · {counted(last.count, 'shot')}"
        return [Mark(text, "fire", f"Click when someone enters the zone.\n{tip}", Shortcut(names.FIRE_INTO_ZONE))]
    if last.name == names.AIM and last.count:
        tip = f"{feints.aim_bonus(who)}\n{tip}".strip()
    return [Mark(text, "warn" if last.name == names.ALL_OUT_ATTACK else "good" if last.count else "plain", tip)]


def _state_marks(fight: Fight, who: Fighter) -> list[Mark]:
    if who.has(names.MORTAL_WOUND):
        return [Mark("Half-hour roll", "bad", "Click every 30 minutes: HT, or die.", Shortcut(names.DEATH_CHECK))]
    if not who.fighting:
        return []
    used, marks = who.sheet.turn, _hold_marks(fight, who) if who.conditions else []
    if who.sheet.spells_on or who.sheet.charge:
        marks += spell_marks.marks(fight, who)
    if who.has(names.CROUCHING) and turn.on_turn(fight, who) and not used.taken:
        marks.append(Mark("Rise for free", "good", "Click, or press K, before the maneuver.", Shortcut(names.CROUCH)))
    if _must_get_up(fight, who):
        marks.append(Mark("Get up", "good", "Click to change posture.", Shortcut(names.CHANGE_POSTURE), pressing=True))
    if used.shock:
        marks.append(Mark(f"Shock {used.shock} next turn", "warn"))
    if halved := mobility.halved_by_wounds(fight, who):
        verb = "are" if len(halved) > 1 else "is"
        marks.append(Mark("Reeling", "bad", f"Under a third of HP: {' and '.join(halved)} {verb} halved."))
    if mobility.tired(who):
        spent = " With none left, every maneuver takes a Will roll." if mobility.exhausted(who) else ""
        marks.append(Mark("Tired", "tired", f"Under a third of FP: Move, Dodge and ST are halved.{spent}"))
    if used.retreated_from:
        marks.append(Mark("Retreated", tip=f"The bonus holds against {fight.name_of(used.retreated_from)} alone."))
    return marks + _unready_marks(who)


def _hold_marks(fight: Fight, who: Fighter) -> list[Mark]:
    """What either side of a hold can do about it, for their turn to open on."""
    if not (who.has(names.HOLDING) or holds.restraint(who)) or not turn.on_turn(fight, who):
        return []
    if not turn.maneuvers_left(fight, who):
        return []
    moves = [wrestling.next_move(fight, who)] if who.has(names.HOLDING) else []
    moves += [names.BREAK_FREE] if holds.restraint(who) and not who.has(names.NEXT_STRUGGLE) else []
    if marks := [Mark(name, "good", "Click to try it.", Shortcut(name), pressing=True) for name in moves if name]:
        return marks
    text, tip = "Hold on" if who.has(names.HOLDING) else "Lie still", "Click to let the second go by."
    return [Mark(text, "plain", tip, Shortcut(names.DO_NOTHING), pressing=True)]


def _must_get_up(fight: Fight, who: Fighter) -> bool:
    """Someone lying down whose best weapon is for melee. A shooter may well prefer to stay down."""
    if not who.has(names.PRONE) or not turn.on_turn(fight, who) or turn.barred(fight, who, names.CHANGE_POSTURE):
        return False
    return not states.lame(who) and weapons.best(who).weapon.melee


def _unready_marks(who: Fighter) -> list[Mark]:
    """A chip for each weapon or shield out of action. If one is the weapon last used, the turn opens on Ready."""
    last_used = who.habit.values.get("weapon") if who.habit else None
    faults = {held.id: fault for held in weapons.armoury(who) if (fault := _fault(who, held.weapon))}
    texts = [*dict.fromkeys(faults.values()), *([f"Shield {who.sheet.shield}"] if who.sheet.shield != "ready" else [])]
    tip, ready, pressing = "Click to put it right with a Ready.", Shortcut(names.READY), faults.get(str(last_used))
    return [
        Mark(text, "warn") if text.endswith("broken") else Mark(text, "warn", tip, ready, pressing=text == pressing)
        for text in texts
    ]


def _fault(who: Fighter, weapon: Weapon) -> str:
    if weapon.state not in ("ready", "stowed"):
        # The two stand-ins of a fighter with only a name are one weapon, of a kind not yet known.
        stands_in = any(weapon.name == each.name for each in UNLISTED_WEAPONS)
        return f"{'Weapon' if stands_in else weapon.identity} {weapon.state}"
    return f"{weapon.identity} empty" if weapon.state == "ready" and weapon.ammo == 0 and not _readying(who) else ""


def _readying(who: Fighter) -> bool:
    last = who.sheet.maneuver
    return last.name == names.READY and last.of is not None and 0 < last.count < last.of
