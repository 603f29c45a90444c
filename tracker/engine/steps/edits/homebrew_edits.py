"""Adding the GM's own rules to a fight, and taking them out."""

from collections.abc import Iterable

from tracker.engine.commands import SetHomebrew
from tracker.engine.game import Game, GameScene
from tracker.engine.homebrew import spells
from tracker.engine.homebrew.own_conditions import SHAKE_OFF
from tracker.engine.rolls.forms import read_number, require_pick
from tracker.engine.state.abilities import Effect
from tracker.engine.state.homebrew import CustomAction, Homebrew, Infliction
from tracker.engine.state.values import fold
from tracker.engine.state.words import counted, listed
from tracker.errors import Refusal


def check(game: Game, homebrew: Homebrew) -> None:
    """What only the game can judge."""
    taken = _action_names(game)
    for action in homebrew.actions:
        if fold(action.name) in taken:
            raise Refusal(f"{game.title} already has an action called {action.name}. Choose another name.")
        game.health.read_hit(action.hit)
        if action.per_power or action.details:
            raise Refusal(f"{action.name}: only a spell has per_power or details. List it under spells.")
    for spell in homebrew.spells:
        _check_spell(game, spell)
    for condition in homebrew.conditions:
        if game.condition(condition.name).effect:
            raise Refusal(f"{game.title} already has a condition called {condition.name}. Choose another name.")
    carriers = [(each.name, each.effects) for each in homebrew.conditions]
    for name, effects in carriers + [(each.name, each.effects) for each in homebrew.abilities]:
        game.abilities.vocabulary.check(name, effects)
        for effect in effects:
            _check_outcomes(game, homebrew, name, effect)
    if unknown := {row.table for row in homebrew.tables} - {chart.name for chart in game.homebrew_support.charts}:
        raise Refusal(f"{game.title} has no table called “{min(unknown)}”.")


def _action_names(game: Game) -> set[str]:
    return {fold(name) for action in game.actions for name in (action.id, action.label)} | {fold(SHAKE_OFF)}


def taken_conditions(game: Game, names: Iterable[str]) -> set[str]:
    """Those of these names that the game has a rule for, folded."""
    return {fold(name) for name in names if game.condition(name).effect}


def freed(name: str, taken: set[str]) -> str:
    """The name, with “(own)” after it if it is taken."""
    return f"{name} (own)" if fold(name) in taken else name


def with_free_names(game: Game, homebrew: Homebrew) -> Homebrew:
    """For rules from an earlier release: an action or a condition whose name the game has since taken gains “(own)”."""
    actions = _action_names(game)
    conditions = taken_conditions(game, (each.name for each in homebrew.conditions))

    def given(each: Infliction) -> Infliction:
        return each.replace(name=freed(each.name, conditions))

    return homebrew.replace(
        actions=tuple(
            each.replace(name=freed(each.name, actions), condition=each.condition and given(each.condition))
            for each in homebrew.actions
        ),
        conditions=tuple(each.replace(name=freed(each.name, conditions)) for each in homebrew.conditions),
        tables=tuple(row.replace(inflicts=tuple(map(given, row.inflicts))) for row in homebrew.tables),
    )


def _check_spell(game: Game, spell: CustomAction) -> None:
    if not (magic := game.homebrew_support.magic):
        raise Refusal(f"{game.title} has no spells.")
    game.health.read_hit(spells.with_power(magic, spell.hit, 1))
    asked = {each.name: each for each in magic.details}
    for name, value in spell.details.items():
        if not (spec := asked.get(name)):
            raise Refusal(f"{spell.name}: a {magic.noun} in {game.title} has no “{name}”.")
        if type(value) is not {"flag": bool, "number": int}.get(spec.kind, str):
            raise Refusal(f"{spell.name}: {spec.label} cannot be “{str(value)[:40]}”.")
        if spec.kind == "choice" and require_pick(spec.options, str(value), spec.label).id != value:
            raise Refusal(f"{spell.name}: {spec.label} is one of {listed((each.id for each in spec.options), 'or')}.")
        if spec.kind == "number":
            read_number(spec, value)


def _check_outcomes(game: Game, homebrew: Homebrew, name: str, effect: Effect) -> None:
    actions = {each.id for each in game.actions} | {each.name for each in homebrew.actions}
    for outcome in filter(None, (effect.passed, effect.failed)):
        if outcome.action and outcome.action not in actions:
            raise Refusal(f"{name}: {game.title} has no action “{outcome.action}”.")


def brew(scene: GameScene, command: SetHomebrew) -> None:
    check(scene.game, command.add)
    dropped = (
        command.drop_actions,
        command.drop_conditions,
        command.drop_tables,
        command.drop_abilities,
        command.drop_spells,
    )
    homebrew = scene.fight.homebrew.without(*dropped) if command.dropped_from is None else scene.fight.homebrew
    for fighter in scene.fight.find(command.dropped_from) if command.dropped_from else ():
        scene.change(fighter, actions=Homebrew(actions=fighter.actions).without(*dropped).actions)
    for fighter in scene.fight.find(command.kept_on) if command.kept_on else ():
        scene.change(fighter, actions=Homebrew(actions=fighter.actions).merged(command.add).actions)
    scene.set(homebrew=homebrew if command.kept_on else homebrew.merged(command.add))
    known = {switch.name for switch in scene.game.switches}
    scene.set(switches=scene.fight.switches | {name: on for name, on in command.switches.items() if name in known})
    _describe(scene, command)


def _describe(scene: GameScene, command: SetHomebrew) -> None:
    added = [each.name for each in command.add.actions] + [each.name for each in command.add.conditions]
    added += [each.name for each in command.add.abilities] + [each.name for each in command.add.spells]
    dropped = (*command.drop_actions, *command.drop_conditions, *command.drop_abilities, *command.drop_spells)
    gone = [name for name in dropped if name not in added]
    added = added if len(added) <= 4 else [f"{len(added)} rules"]
    added += [counted(len(tables), "table")] if (tables := {row.table for row in command.add.tables}) else []
    added += ["the switches"] if command.switches else []
    gone += [counted(len(command.drop_tables), "table")] if command.drop_tables else []
    words = [f"{verb} {listed(names)}" for verb, names in (("now hold", added), ("no longer hold", gone)) if names]
    scene.title = "Change rules"
    scene.say(f"The GM’s own rules {', and '.join(words) or 'are unchanged'}.")
