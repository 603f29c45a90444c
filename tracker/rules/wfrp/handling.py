"""Handling weapons: drawing, reloading, clearing a jam and changing the fire mode."""

from tracker.engine.forms import Input, Pick
from tracker.rules.d100 import arms
from tracker.rules.d100.halves import FREE, FULL, HALF, on_turn
from tracker.rules.wfrp import names, states, switches, testing, turn, weapons
from tracker.rules.wfrp.kit import Talent
from tracker.rules.wfrp.sheet import FIRE_MODES, Held, Scene, Task, Use

_NOTHING = Pick("nothing", "Nothing")
_ITEM = Pick("item", "Some other item")
_HANDS = (Pick("main", "Main hand"), Pick("off", "Off hand"))
_SETTING_TALENTS: tuple[Talent, ...] = ("Quick Draw", "Rapid Reload")
_MOVE_MADE, _NEW_MOVE = Pick("moved", "The Move just made"), Pick("move", "A Move (half action)")


def _ready(scene: Scene, use: Use) -> None:
    who, drawn = use.actor, _drawn(use)
    stowed = next((held for held in weapons.wielded(who) if held.id == use.text("stow")), None)
    states.use_talent(scene, who, "Quick Draw")
    if stowed:
        stowed.change(scene, hand="stowed")
    if drawn:
        drawn.change(scene, hand=use.text("hand"))
    put_away = f"stows the {stowed.id} and " if stowed else ""
    scene.say(f"{who.name} {put_away}readies {f'the {drawn.id}' if drawn else 'something'}.")


def _draw_input(use: Use) -> Input:
    spec = arms.weapon_choice(weapons.armoury(use.actor)[:-1], lambda held: (held.weapon.hand == "stowed",))
    any_stowed = any(weapon.hand == "stowed" for weapon in use.actor.sheet.weapons)
    return Input("draw", "Draw", "choice", spec.default if any_stowed else _ITEM.id, (*spec.options, _ITEM))


def _drawn(use: Use) -> Held | None:
    return next((held for held in weapons.armoury(use.actor)[:-1] if held.id == use.text("draw")), None)


def _hand_input(use: Use) -> Input:
    drawn = _drawn(use)
    return Input(
        "hand", "Into", "choice", "off" if drawn and drawn.weapon.has("Shield") else "main", _HANDS, shown=bool(drawn)
    )


def _stow_input(use: Use) -> Input:
    held = [each for each in weapons.wielded(use.actor) if each.id != use.text("draw")]
    in_the_way = (each.id for each in held if _drawn(use) and each.weapon.hand == use.text("hand"))
    return Input("stow", "Stow", "choice", next(in_the_way, _NOTHING.id), (_NOTHING, *(Pick(e.id, e.id) for e in held)))


def _reload_halves(use: Use) -> int:
    held = weapons.chosen(use)
    return turn.instalment(
        use, turn.task_under_way(use, names.RELOAD, "weapon"), weapons.reload_time(held) if held else HALF
    )


def _reload(scene: Scene, use: Use) -> None:
    held = weapons.in_use(use)
    fresh = Task(action=names.RELOAD, label=f"Reloading the {held.id}", done=0, of=weapons.reload_time(held))
    states.use_talent(scene, use.actor, "Rapid Reload")
    if turn.finishes(scene, use, turn.task_under_way(use, names.RELOAD, "weapon"), fresh):
        held.change(scene, ammo=held.weapon.clip)
        scene.say(f"{use.actor.name} reloads the {held.id}.")


def _cannot_reload(use: Use) -> str | None:
    if not (held := weapons.chosen(use)):
        return f"{use.actor.name} has nothing to reload"
    full = held.weapon.clip is not None and held.weapon.ammo == held.weapon.clip and not use.actor.own_sheet
    return f"The {held.id} is full" if full else None


def _clear_jam(scene: Scene, use: Use) -> None:
    held = weapons.in_use(use)
    cleared = testing.plain(scene, "test", use.actor, "BS").passed
    if cleared:
        held.change(scene, jammed=False)
    scene.say(f"{use.actor.name} {'clears' if cleared else 'fails to clear'} the {held.id}.")


def _no_jam(use: Use) -> str | None:
    held = weapons.chosen(use)
    return None if held and held.weapon.jammed else f"{use.actor.name} has no jammed weapon"


def _setting_input(use: Use) -> Input:
    """Defaults to the next mode round."""
    held = weapons.chosen(use)
    modes = held.weapon.modes if held else ()
    following = modes[(modes.index(held.weapon.setting) + 1) % len(modes)] if held and modes else None
    return Input("mode", "Set to", "choice", following, tuple(Pick(mode, FIRE_MODES[mode]) for mode in modes))


def _means_input(use: Use) -> Input:
    """The cheapest first. A talent serves once a turn, however many the fighter has."""
    sheet = use.actor.sheet
    by_talent = use.fight.switches[switches.CHANGE_SETTING] and not sheet.turn.free_switch
    talents = [Pick(t, f"{t} (free)") for t in _SETTING_TALENTS if by_talent and sheet.can_use(t)]
    unlisted = [Pick("talent", "A talent (free)")] if by_talent and states.is_blank(use.actor) else []
    options = (*[_MOVE_MADE] * (sheet.turn.mode_switches > 0), *talents, _NEW_MOVE, *unlisted)
    return Input("by", "Using", "choice", options[0].id, options)


def _change_setting(scene: Scene, use: Use) -> None:
    who, held, by = use.actor, weapons.in_use(use), use.text("by")
    mode = next(each for each in FIRE_MODES if each == use.text("mode"))
    held.change(scene, mode=mode)
    if by == _MOVE_MADE.id:
        states.change_turn(scene, who, mode_switches=who.sheet.turn.mode_switches - 1)
    elif by == _NEW_MOVE.id:
        states.change_turn(scene, who, move_open=on_turn(use.fight, who), yards_moved=0)
    else:
        states.change_turn(
            scene, who, free_switch=True, talents=(*who.sheet.turn.talents, *(t for t in _SETTING_TALENTS if t == by))
        )
    how = "as part of a Move" if by in (_MOVE_MADE.id, _NEW_MOVE.id) else "as a free action"
    scene.say(f"{who.name} sets the {held.id} to {FIRE_MODES[mode].lower()}, {how}.")


def _cannot_change_setting(use: Use) -> str | None:
    who = use.actor
    if not use.fight.switches[switches.FIRE_MODES]:
        return "Fire modes are switched off"
    if not weapons.chosen(use):
        return f"{who.name} has no gun with fire modes"
    if who.sheet.turn.mode_locked:
        return "Suppressive fire keeps the gun on full auto until the next turn"
    waiting = use.fight.started and not on_turn(use.fight, who) and not who.sheet.turn.delayed
    waiting = waiting and use.text("by") != _MOVE_MADE.id  # a delayed Move earns its change too
    return f"It is not {who.name}’s turn" if waiting else None


READY = turn.action(
    "Ready",
    turn.Cost(lambda use: FREE if use.actor.sheet.can_use("Quick Draw") else HALF, "Half"),
    "Draw a weapon or an item, and stow one. Quick Draw makes one a turn free.",
    _ready,
    (_draw_input, _hand_input, _stow_input),
    common=True,
)

ACTIONS = (
    turn.action(
        names.CLEAR_JAM,
        turn.Cost(FULL),
        "A Ballistic Skill test frees the weapon.",
        _clear_jam,
        (weapons.weapon_input(lambda weapon: not weapon.melee, lambda weapon: weapon.jammed),),
        _no_jam,
    ),
    turn.action(
        names.RELOAD,
        turn.Cost(_reload_halves),
        "Takes the weapon’s time, carried over from turn to turn.",
        _reload,
        (weapons.weapon_input(lambda w: w.kind not in ("melee", "thrown"), lambda weapon: weapon.ammo != weapon.clip),),
        _cannot_reload,
        common=True,
    ),
)

CHANGE_SETTING = turn.action(
    names.CHANGE_SETTING,
    turn.Cost(lambda use: HALF if use.text("by") == _NEW_MOVE.id else FREE, "Free"),
    "Change a gun’s fire mode: once with each Move, or once a turn by Quick Draw or Rapid Reload.",
    _change_setting,
    (weapons.weapon_input(lambda weapon: not weapon.melee and len(weapon.modes) > 1), _setting_input, _means_input),
    _cannot_change_setting,
    common=True,
)
