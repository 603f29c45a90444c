"""Who is in the fight, and in what order."""

import re

from pydantic import ValidationError

from tracker import dice
from tracker.engine.commands import Add, Group, Move, Remove, SetInitiative, SetStatus
from tracker.engine.game import GameScene
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.values import LARGEST_NUMBER, LONGEST_NAME, MOST_FIGHTERS, explain, fold
from tracker.engine.state.words import listed
from tracker.errors import Refusal

_STATUS_TEXT = {"fighting": "back in the fight", "fled": "gone: fled", "surrendered": "out: surrendered"}


def names(fighters: list[Fighter]) -> str:
    return listed(fighter.name for fighter in fighters) if len(fighters) <= 6 else f"{len(fighters)} fighters"


def briefly(fighters: list[Fighter]) -> str:
    """For a step's title, which must fit the Undo button."""
    return fighters[0].name if len(fighters) == 1 else f"{len(fighters)} fighters"


def verb(fighters: list[Fighter], one: str, many: str) -> str:
    return f"{names(fighters)} {one if len(fighters) == 1 else many}"


def add(scene: GameScene, command: Add) -> None:
    if len(scene.fight.fighters) + command.count > MOST_FIGHTERS:
        raise Refusal(f"A fight holds at most {MOST_FIGHTERS} fighters.")
    pattern = _disguised(scene.fight, _pattern(scene, command))
    if typed := [
        each for each in scene.game.sheets.shorthand_abilities(command.stats) if each not in pattern.abilities
    ]:
        pattern = pattern.replace(abilities=(*pattern.abilities, *typed))
    group = _free_group_name(scene.fight, command.name) if command.group and command.count > 1 else None
    added = [
        scene.put(pattern.replace(id=scene.new_id(), name=name, group=group))
        for name in _numbered(scene.fight, command.name, command.count)
    ]
    if command.health_dice and not command.health:
        added = [_with_rolled_health(scene, fighter, command.health_dice) for fighter in added]
    if command.origin and command.count == 1 and added[0].name == command.name:  # a second Ada is only a copy
        scene.set(origins={**scene.fight.origins, added[0].id: command.origin})
    who = f"{added[0].name} to {added[-1].name} join" if len(added) > 3 else verb(added, "joins", "join")
    scene.say(f"{who} the fight.")
    for place in [added] if group else [[fighter] for fighter in added]:
        scene.game.clock.join(scene, place)
        if command.initiative is not None:
            scene.game.clock.give_initiative(scene, place, command.initiative)
        elif scene.fight.started:
            roll_initiative(scene, place)
    if scene.fight.started and (group or len(added) == 1):
        scene.say(f"{scene.game.clock.order_word}: {initiative_text(scene, added[0])}.")
    scene.title = f"Add {command.name}" + (f" × {command.count}" if command.count > 1 else "")


def _disguised(fight: Fight, newcomer: Fighter) -> Fighter:
    """Another of a kind that goes by an alias goes by it too, wherever their numbers came from."""
    aliases = (each.alias for each in fight.in_order() if each.alias and fold(each.kind) == fold(newcomer.kind))
    return newcomer.replace(alias=newcomer.alias or next(aliases, None))


def _with_rolled_health(scene: GameScene, fighter: Fighter, notation: str) -> Fighter:
    with scene.within(fighter.id):
        roll = scene.roll("health", fighter, scene.game.health.word, dice.parse(notation), unasked=True)
    return scene.change(fighter, max_health=min(max(roll.number, 1), LARGEST_NUMBER))


def _brought(scene: GameScene, command: Add) -> Fighter:
    named = {**(command.pattern or {}), "id": "", "name": command.name, "kind": command.name}
    try:
        fighter = scene.game.fighter_type.validated(named)
    except ValidationError as error:
        raise Refusal(f"{command.name} cannot be read. {explain(error)}") from None
    sheet, health = (
        scene.game.sheets.read_shorthand(command.stats, fighter.sheet) if command.stats else (fighter.sheet, None)
    )
    side = command.side or fighter.side
    own_sheet = fighter.own_sheet if side == fighter.side else side == "party"
    return fighter.replace(
        sheet=sheet,
        side=side,
        max_health=command.health or health or fighter.max_health,
        hidden=command.hidden or fighter.hidden,
        own_sheet=own_sheet if command.own_sheet is None else command.own_sheet,
    )


def _pattern(scene: GameScene, command: Add) -> Fighter:
    if command.pattern is not None:
        return _brought(scene, command)
    like = scene.fight.find(command.like)[0] if command.like else None
    sheet, health = scene.game.sheets.read_shorthand(command.stats, like.sheet.fresh() if like else None)
    side = command.side or (like.side if like else "foes")
    own_sheet = like.own_sheet if like and like.side == side else side == "party"
    is_event = side == "neutral" and not (command.stats or command.health or (like and not like.hidden))
    return scene.game.fighter_type(
        id="",
        name=command.name,
        kind=command.name,
        sheet=sheet,
        side=side,
        max_health=command.health or health or (like.max_health if like else None),
        hidden=is_event if command.hidden is None else command.hidden,
        own_sheet=own_sheet if command.own_sheet is None else command.own_sheet,
        alias=like.alias if like else None,
        notes=like.notes if like else "",
        abilities=like.abilities if like else (),
        spells=like.spells if like else (),
        actions=like.actions if like else (),
    )


def _numbered(fight: Fight, name: str, count: int) -> list[str]:
    """Copies count on from the highest number in use, so nobody's label changes."""
    check_name(name)
    stem = name[: LONGEST_NAME - 8].rstrip()
    taken = [fold(fighter.name) for fighter in fight.fighters.values()]
    numbered = re.compile(rf"{re.escape(fold(stem))} ([0-9]{{1,6}})")
    numbers = [int(match[1]) for each in taken if (match := numbered.fullmatch(each))]
    highest = max([*numbers, 1 if fold(name) in taken else 0])
    if count == 1 and not highest:
        return [name]
    return [f"{stem} {highest + 1 + index}" for index in range(count)]


def check_name(name: str) -> None:
    if re.fullmatch(r"@\d+", name):
        raise Refusal(f"“{name}” cannot be a name: the tracker uses that form for its own ids.")


def _free_group_name(fight: Fight, name: str) -> str:
    taken = {fighter.group for fighter in fight.fighters.values()}
    candidates = (name if n == 1 else f"{name[: LONGEST_NAME - 8]} ({n})" for n in range(1, MOST_FIGHTERS + 2))
    return next(each for each in candidates if each not in taken)


def remove(scene: GameScene, command: Remove) -> None:
    leaving = scene.fight.find(*command.who)
    ids = {fighter.id for fighter in leaving}
    fight = scene.fight
    # Their ids stay in the order, as the places where timers tied to their turns run out.
    scene.set(
        fighters={key: fighter for key, fighter in fight.fighters.items() if key not in ids},
        opening={key: fighter for key, fighter in fight.opening.items() if key not in ids},
        pairs=tuple(pair for pair in fight.pairs if not ids & {pair.a, pair.b}),
        spots={key: spot for key, spot in fight.spots.items() if key not in ids},
        due=tuple(due for due in fight.due if not ids & {due.owner, due.values.get("target")}),
    )
    scene.title = f"Remove {briefly(leaving)}"
    scene.say(f"{verb(leaving, 'leaves', 'leave')} the fight.")


def places(fight: Fight, fighters: list[Fighter]) -> list[list[Fighter]]:
    """The places in the order that these fighters belong to, each once."""
    return list({place[0].id: place for place in map(fight.place_of, fighters)}.values())


def move(scene: GameScene, command: Move) -> None:
    fight = scene.fight
    moving = [fighter for place in places(fight, fight.find(*command.who)) for fighter in place]
    before = fight.place_of(fight.find(command.before)[0])[0] if command.before else None
    if before and before.id in {fighter.id for fighter in moving}:
        raise Refusal(f"{before.name} cannot be moved before their own place.")
    scene.title = f"Move {fight.title_of(moving)}"
    where = f"before {fight.title_of(fight.place_of(before))}" if before else "last"
    scene.say(f"The order changes: {fight.title_of(moving)} {where}.")
    scene.game.clock.move(scene, moving, before)


def group(scene: GameScene, command: Group) -> None:
    chosen = {fighter.id for fighter in scene.fight.find(*command.who)}
    members = [fighter for fighter in scene.fight.in_order() if fighter.id in chosen]
    if command.together and len(members) < 2:
        raise Refusal("A group needs two or more fighters. Select them first.")
    for fighter in members:
        _leave_group(scene, scene.now(fighter))
    if not command.together:
        scene.title = "Ungroup"
        scene.say(f"{verb(members, 'acts', 'act')} alone.")
        return
    name = _free_group_name(scene.fight, members[0].kind if len({f.kind for f in members}) == 1 else "Group")
    for fighter in members:
        scene.change(fighter, group=name, initiative=members[0].initiative)
    _put_after(scene, [fighter.id for fighter in members[1:]], members[0].id)
    scene.title = f"Group {name}"
    scene.say(f"{names(members)} act together.")


def _leave_group(scene: GameScene, fighter: Fighter) -> None:
    rest = [each for each in scene.fight.place_of(fighter) if each.id != fighter.id]
    scene.change(fighter, group=None)
    order = scene.fight.time.order
    if rest and order.index(rest[0].id) < order.index(fighter.id) < order.index(rest[-1].id):
        _put_after(scene, [fighter.id], rest[-1].id)


def _put_after(scene: GameScene, ids: list[str], anchor: str) -> None:
    order = [each for each in scene.fight.time.order if each not in ids]
    index = order.index(anchor) + 1
    scene.set_time(order=(*order[:index], *ids, *order[index:]))


def initiative_text(scene: GameScene, fighter: Fighter) -> str:
    fighter = scene.now(fighter)
    return scene.game.clock.place_in_words(fighter) or str(fighter.initiative)


def roll_initiative(scene: GameScene, place: list[Fighter]) -> None:
    with scene.within(place[0].id):
        initiative = scene.game.clock.initiative(scene, scene.now(place[0]))
    scene.game.clock.give_initiative(scene, place, initiative)


def set_initiative(scene: GameScene, command: SetInitiative) -> None:
    chosen = places(scene.fight, scene.fight.find(*command.who))
    for place in chosen:
        if command.value is None:
            roll_initiative(scene, place)
        else:
            scene.game.clock.set_initiative(scene, place, command.value)
    scene.title = scene.game.clock.order_word
    results = (f"{scene.fight.title_of(place)} ({initiative_text(scene, place[0])})" for place in chosen)
    scene.say(f"{scene.title}: {', '.join(results)}.")


def set_status(scene: GameScene, command: SetStatus) -> None:
    fighters = scene.fight.find(*command.who)
    for fighter in fighters:
        scene.change(fighter, status=command.status)
        if command.status in ("down", "dead"):
            scene.clear(fighter, *scene.game.health.ended_by_falling)
        if command.status not in ("fighting", "down"):
            scene.drop_due(fighter)
    scene.title = f"{briefly(fighters)} {command.status}"
    scene.say(f"{verb(fighters, 'is', 'are')} {_STATUS_TEXT.get(command.status, command.status)}.")
