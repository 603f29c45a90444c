"""What a fighter's row shows. Most chips draft the action that changes them."""

from collections.abc import Iterator

from tracker.engine.ruleset.cover import TAKE_COVER
from tracker.engine.ruleset.views import Mark, Pips, RowFacts, Shortcut
from tracker.engine.state.words import listed
from tracker.rules.d100 import grapple, halves, melee
from tracker.rules.d100.row import follow_up, get_up, gun_trouble, last_resort
from tracker.rules.wfrp.actions import movement, recovery
from tracker.rules.wfrp.attack import cover, weapons
from tracker.rules.wfrp.character import names, states, switches
from tracker.rules.wfrp.character.sheet import FIRE_MODES, UNLISTED_WEAPONS, Fight, Fighter
from tracker.rules.wfrp.harm import falling, wounds

_STAND_IN = UNLISTED_WEAPONS[0]  # until it is used, its owner may have no gun at all


def row(fight: Fight, who: Fighter) -> RowFacts:
    marks = [*_injuries(fight, who), *last_resort(who, who.sheet.stats.get("FP"), "Spend Fate")]
    if who.fighting and who.side != "neutral":
        marks += [*_under_way(fight, who), *melee.marks(fight, who), *_guns(fight, who)]
        if who.has(names.PRONE) and all(held.weapon.melee for held in weapons.wielded(who)):
            marks += get_up(fight, who, Shortcut(names.STAND_OR_MOUNT, (("to", "stand"),)))
    left, barred = states.reactions_left(fight, who), states.off_guard(fight, who) or ""
    return RowFacts(tuple(marks), Pips("Reaction", left, 1 + who.sheet.extra_reactions, barred))


def budget(fight: Fight, who: Fighter) -> Pips | None:
    """The half actions that a fighter has left, on their turn or by delaying."""
    turn, own_turn = who.sheet.turn, halves.on_turn(fight, who)
    if turn.delayed:
        return Pips("Delayed half action", 0 if own_turn else 1, 1)
    return Pips("Half actions left", turn.halves, max(turn.halves, halves.FULL)) if own_turn else None


def _injuries(fight: Fight, who: Fighter) -> Iterator[Mark]:
    if who.sheet.criticals:
        more = " Any further critical uses the sudden death rule." if who.sheet.maimed else ""
        yield Mark("Critical injury", "bad", f"No Catch Breath until it is cleared on the sheet.{more}")
    elif wounds.is_heavily_wounded(who):
        yield Mark("Heavily wounded", "bad", "A Heal test restores only 1 Wound, or 2 by Surgery, without a poultice.")
    if who.fighting and not recovery.out_of_breath(fight, who):
        tip = "Wounds that Catch Breath can restore, until this fighter’s turn ends."
        yield Mark(f"Can regain {recovery.pool(who)}", "good", tip, Shortcut(names.CATCH_BREATH))


def _under_way(fight: Fight, who: Fighter) -> Iterator[Mark]:
    """What they are in the middle of, or must deal with: a feint, a delay, a hold, a split move or a long action."""
    turn = who.sheet.turn
    yield from follow_up(fight, who.condition(names.FEINT))
    if turn.delayed and not fight.ended:
        # The chip must open a draft, which leaves every other action one click away; an instant one would not.
        first = Shortcut(names.READY if turn.attacked else names.STANDARD_ATTACK)
        yield Mark("Delayed half action", "good", "Click to take it now.", first)
    if who.has(names.SNARED) or grapple.opponent(fight, who):
        # A hold bars every action that has a button.
        holding = who.has(grapple.GRAPPLING) and not who.has(names.SNARED)
        if holding:
            yield Mark("Wrestle", "good", "Click to hurt the one held.", Shortcut(names.WRESTLE), pressing=True)
        yield Mark(
            "Let go" if holding else "Escape", "good", "Click to end the hold.", Shortcut(names.ESCAPE), not holding
        )
    if who.has(names.PINNED) and not cover.COVER.taken(who):
        yield Mark("Seek cover", "warn", "Click to say what they get behind.", Shortcut(TAKE_COVER))
    if who.has(names.TERRIFIED) and halves.on_turn(fight, who) and turn.halves and not who.has(names.PRONE):
        yield Mark("Run away", "warn", "Click to do it.", Shortcut(names.RUN), pressing=True)
    if halves.on_turn(fight, who) and falling.must_move(fight, who):
        stay = Shortcut(names.MOVE, (("leaves", False),))
        yield Mark("Must move", "warn", "A turn in the air with no move ends on the ground. Click to move.", stay)
    if turn.move_open and not fight.ended:
        yards = movement.yards_left(fight, who)
        text = "Rest of move" if yards is None else f"Rest of move · {yards} yd"
        yield Mark(text, "good", "Click to finish it.", Shortcut(names.MOVE))
    if task := who.sheet.task:
        tip = "Half actions so far. Click to carry on; any other paid action abandons it."
        carry_on = Shortcut(task.action, tuple(task.values.items()))
        can_wait = task.action == names.RELOAD and bool(fight.engaged_with(who.id))
        yield Mark(f"{task.label} {task.done}/{task.of}", "info", tip, carry_on, pressing=not can_wait)
    spent = [name for name, used in (("Parry", turn.parried), ("Dodge", turn.dodged)) if used]
    if spent and not fight.ended:
        yield Mark(f"{listed(spent).capitalize()} spent", tip="Back as this fighter’s turn starts.")


def _guns(fight: Fight, who: Fighter) -> Iterator[Mark]:
    guns = [held for held in weapons.wielded(who) if not held.weapon.melee]
    if all(held.weapon == _STAND_IN for held in guns) and (who.id in fight.spots or not states.in_view(fight, who)):
        return
    for held in guns:
        weapon, this = held.weapon, (("weapon", held.id),)
        if weapon.jammed or not (weapon.kind == "thrown" or who.sheet.task):
            another_loaded = any(each.weapon.ammo for each in guns if each is not held)
            yield from gun_trouble(fight, held, relied_on=not (another_loaded or fight.engaged_with(who.id)))
        if weapons.has_modes(fight, weapon) and weapon != _STAND_IN:
            tip = f"The {held.id}’s fire mode. Click to change it."
            yield Mark(FIRE_MODES[weapon.setting], "info", tip, Shortcut(names.CHANGE_SETTING, this))
    if who.id in fight.spots:
        return  # the ground draws their view
    if guns and fight.switches[switches.FACING] and fight.switches[switches.INTERCEPTION]:
        seen = [each.name for each in states.in_view(fight, who)]
        tip = f"In view: {listed(seen) or 'no one'}. Click to change."
        yield Mark(f"Sees {len(seen) or 'no one'}", tip=tip, shortcut=Shortcut(names.CHANGE_FACING))
