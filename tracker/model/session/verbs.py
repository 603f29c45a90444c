"""The one list of commands behind the menus, the keys and the Ctrl+K line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from tracker.engine import commands
from tracker.engine.game import Game
from tracker.engine.ruleset import cover
from tracker.engine.ruleset.scene import ConditionRule
from tracker.engine.ruleset.switches import BY_THE_BOOK, TABLE_RULES
from tracker.engine.state.fight import Due
from tracker.engine.state.fighter import Status
from tracker.engine.steps.roster import places
from tracker.errors import Refusal
from tracker.model.session import edits, parties
from tracker.model.session.session import FightSession


@dataclass(frozen=True, slots=True)
class Verb:
    """One with no `run` needs a widget, and the window supplies it by `id`."""

    id: str
    title: str
    menu: str  # a path such as "Fighter/Status"
    keys: tuple[str, ...] = ()
    run: Callable[[FightSession], object] | None = None
    checked: Callable[[FightSession], bool] | None = None
    needs_fight: bool = True
    also_called: tuple[str, ...] = ()  # on the Ctrl+K line


def _shift(session: FightSession, by: int) -> None:
    """Move the selection one place past the next neighbour still fighting."""
    ids = session.subject_ids if not session.selected else session.selection.ids
    order = [p for p in places(session.fight, session.fight.in_order()) if any(f.fighting or f.id in ids for f in p)]
    moving = [i for i, place in enumerate(order) if any(fighter.id in ids for fighter in place)]
    index = moving[0] - 1 if by < 0 else moving[-1] + 2
    if 0 <= index <= len(order):
        edits.move(session, ids, order[index][0].id if index < len(order) else None)
        session.select(ids)


def _toggle(session: FightSession, path: str, label: str) -> None:
    on = all(getattr(fighter, path) for fighter in session.subjects)
    session.do(commands.Edit(who=session.subject_ids, path=path, label=label, value=not on), "all")


def _reveal(session: FightSession) -> None:
    """During a hidden foe's attack the sheet shows their target, and it is the attacker who is meant."""
    hidden = [each.id for each in session.subjects if each.hidden] or [
        each.id for each in session.actors_now if each.hidden
    ]
    if not hidden:
        raise Refusal("Select someone who is hidden first.")
    session.do(commands.Edit(who=tuple(hidden), path="hidden", label="Hidden", value=False), "all")


def _all(test: Callable[..., bool]) -> Callable[[FightSession], bool]:
    return lambda session: bool(session.subjects) and all(map(test, session.subjects))


def _toggle_condition(session: FightSession, name: str) -> None:
    if all(fighter.has(name) for fighter in session.subjects):
        edits.clear(session, session.subject_ids, name)
    else:
        session.do(commands.Give(who=session.subject_ids, name=name), "all")


def _group(session: FightSession) -> None:
    groups = {fighter.group for fighter in session.subjects}
    session.do(commands.Group(who=session.subject_ids, together=len(groups) > 1 or None in groups))


def _copy(session: FightSession) -> None:
    like = session.fight.find(*session.subject_ids)[0]
    session.do(commands.Add(name=like.kind, like=like.id, hidden=like.hidden), "all")


def _take_off_the_ground(session: FightSession) -> None:
    if not (placed := tuple(key for key in session.subject_ids if key in session.fight.spots)):
        raise Refusal("Select a fighter who is on the ground first.")
    session.do(commands.Place(who=placed, off=True))


def aim_at(session: FightSession, ids: tuple[str, ...], adding: bool = False) -> None:
    """Make these the draft's targets or, if it takes one, the first of them who still stands."""
    with session.attempt():
        if not session.draft or not session.draft.context or session.draft.context.values.get("target") is None:
            raise Refusal("Pick an action that takes a target first.")
        if not session.draft.target:  # it takes several
            targets = tuple(dict.fromkeys((*session.draft.targets, *ids))) if adding else ids
            session.edit_draft(lambda draft: draft.with_input("target", targets))
            return
        target = max(session.fight.find(*ids), key=lambda fighter: fighter.fighting)
        session.edit_draft(lambda draft: draft.with_input("target", target.id))


def _latest_due(session: FightSession) -> Due:
    if not (owed := [d for f in session.selected for d in session.fight.due_of(f.id)] or list(session.fight.due)):
        raise Refusal("Nothing is due.")
    return owed[-1]


def _waive(session: FightSession) -> None:
    in_hand = session.draft.context.due if session.draft and session.draft.context else None
    due = in_hand or _latest_due(session)
    edits.waive(session, due.owner, due.id)


def _take_offer(session: FightSession) -> None:
    questions = session.draft.outcome.questions if session.draft else []
    if not (offer := next((each for each in questions if each.manner == "offer" and each.value == "no"), None)):
        raise Refusal("Nobody can interrupt this.")
    edits.choose(session, offer.key, "yes")


def _advance_track(session: FightSession) -> None:
    tracked = session.game.display.tracks
    if not (tracks := tracked(session.fight) if tracked else ()):
        raise Refusal("No contest is being tracked.")
    session.take_shortcut(tracks[0].who, tracks[0].shortcuts[0])


def _status(status: Status) -> Verb:
    def run(session: FightSession) -> None:
        session.do(commands.SetStatus(who=session.subject_ids, status=status))

    return Verb(status, status.title(), "Fighter/Status", (), run, _all(lambda fighter: fighter.status == status))


def _side(side: str) -> Verb:
    def run(session: FightSession) -> None:
        session.do(commands.Edit(who=session.subject_ids, path="side", label="Side", value=side), "all")

    return Verb(side, side.title(), "Fighter/Side", (), run, _all(lambda fighter: fighter.side == side))


def _preset(name: str) -> Verb:
    def run(session: FightSession) -> None:
        session.do(commands.SetRules(preset=name))

    return Verb(
        name, name, "Rules", (), run, lambda session: session.game.switches.preset_name(session.fight.switches) == name
    )


def _quick_condition(rule: ConditionRule, menu: str = "Fighter") -> Verb:
    name = rule.id
    return Verb(name, rule.label, menu, (), partial(_toggle_condition, name=name), _all(lambda f: f.has(name)))


def _cover(game: Game) -> Iterator[Verb]:
    """A row's Cover menu: the open, each shape, and the material where that matters."""
    if not (shapes := [rule for rule in game.conditions if rule.family == cover.FAMILY]):
        return
    menu, names = "Fighter/Cover", [rule.id for rule in shapes]

    def leave(session: FightSession) -> None:
        held = [name for name in names if any(each.has(name) for each in session.subjects)]
        edits.do_each(session, [commands.Clear(who=session.subject_ids, name=name) for name in held])

    def pick_material(session: FightSession) -> None:
        session.draft_action(cover.TAKE_COVER, who=session.subject_ids)

    yield Verb("in the open", "In the open", menu, (), leave, _all(lambda fighter: not fighter.first_of(*names)))
    yield from (_quick_condition(rule, menu) for rule in shapes)
    if shapes[0].level is not None:
        yield Verb(cover.TAKE_COVER, "Of another material…", menu, (), pick_material)


STATUSES: tuple[Status, ...] = ("fighting", "down", "dead", "surrendered", "fled", "absent")

LIBRARY_VERBS = (
    Verb("library", "Library", "Library", ("Ctrl+B",), needs_fight=False),
    Verb("paste", "Paste stat blocks…", "Library", ("Ctrl+Shift+V",), needs_fight=False),
    Verb("import", "Import files…", "Library", ("Ctrl+I",), needs_fight=False),
    Verb("import folder", "Import a folder…", "Library", needs_fight=False),
    Verb("save party", "Save the party…", "Library"),
    Verb("backup", "Back up everything…", "Library", needs_fight=False),
    Verb("restore", "Restore a backup…", "Library", needs_fight=False),
    Verb("restore daily", "Restore a daily backup…", "Library", needs_fight=False),
    Verb("keep", "Save to the library", "Fighter", ("Ctrl+S",)),
    Verb("duplicate fight", "Duplicate the fight", "Fight"),
)

GROUND_VERBS = (
    Verb("ground move", "Move on the ground", "View/Ground", ("Ctrl+G",)),
    Verb("ground lay out", "Lay out both sides…", "View/Ground"),
    Verb("ground wall", "Draw a wall", "View/Ground"),
    Verb("ground cover", "Draw cover", "View/Ground"),
    Verb("ground difficult", "Draw difficult ground", "View/Ground"),
    Verb("ground erase", "Erase from the ground", "View/Ground"),
    Verb("ground picture", "Lay a picture on the ground…", "View/Ground"),
)

VERBS = (
    Verb("welcome", "New or recent fight…", "Fight", ("Ctrl+N",), needs_fight=False),
    Verb("open", "Open a fight file…", "Fight", ("Ctrl+O",), needs_fight=False),
    Verb("next fight", "Open the next fight", "Fight"),
    Verb("fight notes", "Notes and public title…", "Fight"),
    Verb("copy", "Save a copy…", "Fight"),
    Verb("export", "Export the log…", "Fight", ("Ctrl+E",)),
    Verb("forecast", "Forecast the fight…", "Fight", ("Ctrl+Shift+F",)),
    Verb("note", "Note for the log…", "Fight/Log", ("Ctrl+L",)),
    Verb("search", "Search the log…", "Fight/Log", ("Ctrl+F",)),
    Verb("copy_round", "Copy this round for the players", "Fight/Log", ("Ctrl+Shift+C",)),
    Verb("copy_gm_round", "Copy this round with every roll", "Fight/Log"),
    Verb("end", "End fight", "Fight", (), lambda session: session.do(commands.End())),
    Verb("resume", "Resume fight", "Fight", (), lambda session: session.do(commands.Resume())),
    Verb("rest", "Rest the party…", "Fight", (), parties.rest),
    Verb("next", "Next turn", "Turn", ("N", "Ctrl+Return"), FightSession.next),
    Verb("undo", "Undo", "Turn", ("Ctrl+Z",), FightSession.undo),
    Verb("redo", "Redo", "Turn", ("Ctrl+Shift+Z", "Ctrl+Y"), FightSession.redo),
    Verb("settle", "Settle what is due", "Turn", ("S",), lambda session: session.draft_due(_latest_due(session).id)),
    Verb("waive", "Waive what is due", "Turn", ("Shift+W",), _waive),
    Verb("reroll", "Reroll the draft", "Turn", ("Ctrl+R",), lambda session: session.edit_draft(lambda d: d.rerolled())),
    Verb(
        "override",
        "Override the draft",
        "Turn",
        ("O",),
        FightSession.toggle_overriding,
        lambda session: session.drafts.overriding,
    ),
    Verb("luck", "Spend Fate or Fortune…", "Turn", ("L",)),
    Verb("offer", "Take the offered interrupt", "Turn", ("Y",), _take_offer),
    Verb("track", "Next test on the track", "Turn", ("X",), _advance_track),
    Verb("modifier", "Add a modifier", "Turn", ("Ctrl+M",)),
    Verb("pick target", "Change the target…", "Turn", ("Shift+T",)),
    Verb("pick weapon", "Change the weapon…", "Turn", ("Shift+E",)),
    Verb("line", "Add or do anything…", "Turn", ("Ctrl+K",)),
    Verb("add", "Add fighters…", "Turn", ("Ctrl+Shift+A", "Ins")),
    Verb("act", "Act now", "Fighter", ("A",), lambda session: session.take_panel(session.subject_ids)),
    Verb("target", "Make the target", "Fighter", ("T",), lambda session: aim_at(session, session.subject_ids)),
    Verb("damage", "Damage or heal…", "Fighter", ("D",)),
    Verb("condition", "Add a condition…", "Fighter", ("C",)),
    Verb(
        "reaction",
        "Toggle reaction",
        "Fighter",
        ("R",),
        lambda session: edits.toggle_reaction(session, session.subject_ids),
    ),
    Verb("initiative", "Type initiative…", "Fighter/Order", ("I",)),
    Verb(
        "roll",
        "Roll initiative",
        "Fighter/Order",
        (),
        lambda session: edits.type_initiative(session, session.subject_ids, ""),
    ),
    Verb("up", "Move up", "Fighter/Order", ("Alt+Up",), partial(_shift, by=-1)),
    Verb("lower", "Move down", "Fighter/Order", ("Alt+Down",), partial(_shift, by=1)),
    Verb("group", "Group or ungroup", "Fighter/Order", ("G",), _group),
    *map(_status, STATUSES),
    *(_side(side.id) for side in edits.SIDES),
    Verb(
        "hide",
        "Hidden from players",
        "Fighter",
        ("Shift+H",),
        partial(_toggle, path="hidden", label="Hidden"),
        _all(lambda f: f.hidden),
    ),
    Verb("reveal", "Reveal to players", "Fighter/Status", (), _reveal, also_called=("Unhide",)),
    Verb(
        "own",
        "Keeps own sheet",
        "Fighter",
        (),
        partial(_toggle, path="own_sheet", label="Keeps own sheet"),
        _all(lambda f: f.own_sheet),
    ),
    Verb("edit", "Edit the sheet", "Fighter", ("E",)),
    Verb("duplicate", "Add a copy", "Fighter", ("Ctrl+D",), _copy),
    Verb("remove", "Remove", "Fighter", ("Del",), lambda session: session.do(commands.Remove(who=session.subject_ids))),
    Verb(
        "ground",
        "Ground",
        "View/Ground",
        ("F3",),
        checked=lambda session: session.shows_ground,
        also_called=("Distances", "Map"),
    ),
    *GROUND_VERBS,
    Verb("off the ground", "Take off the ground", "View/Ground", (), _take_off_the_ground),
    Verb("rules", "Rules page", "Rules", ("F2",)),
    Verb("new action", "New action or spell…", "Rules", ("Ctrl+Shift+N",)),
    *LIBRARY_VERBS,
    Verb("quit", "Quit", "Fight", ("Ctrl+Q",), needs_fight=False),
    _preset(TABLE_RULES),
    _preset(BY_THE_BOOK),
    Verb("players", "Player view…", "View", ("Ctrl+P",)),
    Verb("blank", "Blank the player view", "View", ("F8",), needs_fight=False),
    Verb("freeze", "Freeze the player view", "View", ("F9",), needs_fight=False),
    Verb("system", "Theme: follow the system", "View", needs_fight=False),
    Verb("dark", "Theme: dark", "View", needs_fight=False),
    Verb("light", "Theme: light", "View", needs_fight=False),
    Verb("larger", "Larger text", "View", ("Ctrl+=", "Ctrl++"), needs_fight=False),
    Verb("smaller", "Smaller text", "View", ("Ctrl+-",), needs_fight=False),
    Verb("menu", "Open the menu", "View", ("F10",)),
    Verb("keys", "Show the keys", "View", ("F1",), needs_fight=False),
)


_ONE_SECOND = Verb("second", "Step one second", "Turn", (".", "Shift+N"), partial(FightSession.next, seconds=1))


def for_game(game: Game | None) -> tuple[Verb, ...]:
    """The common verbs, with the game's keyed actions and one-click conditions."""
    if game is None:
        return tuple(verb for verb in VERBS if not verb.needs_fight)
    keyed = (
        Verb(
            action.id,
            action.label,
            "Turn/Actions",
            (action.key,),
            partial(FightSession.draft_action, name=action.id, at_once=action.one_key),
        )
        for action in game.actions
        if action.key
    )
    others = (rule for rule in game.conditions if rule.listed and rule.family != cover.FAMILY)
    quick = (_quick_condition(rule) for rule in others if rule.family or rule.skips_turn)
    applies = {
        "reaction": game.reactions is not None,
        "luck": bool(game.display.luck_word),
        "track": game.display.tracks is not None,
    }
    common = (verb for verb in VERBS if applies.get(verb.id, True))
    stepping = [_ONE_SECOND] if game.clock.has_timeline else []
    return (*common, *stepping, *keyed, *_cover(game), *quick)
