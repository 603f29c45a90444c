"""Running the GM's own actions."""

from dataclasses import replace
from functools import lru_cache, partial

from tracker.engine.game import Game
from tracker.engine.homebrew import own_conditions, own_effects, own_targets
from tracker.engine.homebrew.support import AMMUNITION
from tracker.engine.rolls.forms import Field, Pick
from tracker.engine.ruleset.actions import Action, ActionContext, Input
from tracker.engine.ruleset.inputs import everyone
from tracker.engine.ruleset.scene import Scene
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.homebrew import CustomAction, PerPower
from tracker.engine.state.values import fold
from tracker.engine.state.words import listed, signed

GROUP = "Own"
_SHAKE_OFF = fold(own_conditions.SHAKE_OFF)


def actions_of(game: Game, fight: Fight, fighter: Fighter) -> list[Action]:
    """The game's, then the fighter's own, then those that the GM made for everyone."""
    own = {fold(each.name): _action(game, each, True) for each in fighter.actions}
    shared = (_action(game, each, False) for each in fight.homebrew.actions if fold(each.name) not in own)
    theirs = [*own.values(), *shared]
    taken = {fold(each.id) for each in theirs}
    return [*(each for each in game.actions if fold(each.id) not in taken), *theirs]


def find_action(game: Game, fight: Fight, fighter: Fighter, name: str) -> Action:
    """An earlier release let the GM use a name that the game now has. Theirs is meant, unless the game's is due."""
    wanted = fold(name)
    for each in fighter.actions + fight.homebrew.actions:
        if fold(each.name) == wanted and not _game_demands(game, fight, fighter, wanted):
            return _action(game, each, each in fighter.actions)
    return own_conditions.shake_off(game.homebrew_support) if wanted == _SHAKE_OFF else game.action(name)


def _game_demands(game: Game, fight: Fight, fighter: Fighter, name: str) -> bool:
    owed = any(fold(due.action) == name for due in fight.due_of(fighter.id))
    return owed and any(fold(each.id) == name for each in game.actions)


@lru_cache(maxsize=512)
def _action(game: Game, custom: CustomAction, on_fighter: bool) -> Action:
    target = Input("target", "Target", "fighter", partial(own_targets.usual, custom=custom), everyone, remembered=True)
    if custom.targets == "many":
        target = replace(target, label="Targets", kind="fighters")
    inputs: tuple[Input, ...] = () if custom.targets == "self" else (target,)
    if _pool(game, custom) == AMMUNITION:
        inputs += (_magazine(game),)
    run, why_not = partial(_run, game, custom=custom), partial(_why_not, game, custom=custom)
    about, attacks = custom.about or summary(game, custom), custom.dice is not None and custom.effect != "heal"
    action = Action(custom.name, GROUP, about, run, inputs, why_not, on_fighter, habitual=True, repeats=attacks)
    return replace(action, heals=custom.effect == "heal")


def _magazine(game: Game) -> Input:
    def options(context: ActionContext) -> tuple[Pick, ...]:
        return game.homebrew_support.magazines(context.actor)

    def first(context: ActionContext) -> str | None:
        return next((each.id for each in options(context)), None)

    return Input("weapon", "Ammunition from", "choice", first, options, remembered=True)


def _pool(game: Game, custom: CustomAction) -> str | None:
    """The game's own name for what pays, if the game counts it."""
    return next(
        (pool for pool in game.homebrew_support.pools if custom.cost and fold(pool) == fold(custom.paid_from)), None
    )


def _why_not(game: Game, context: ActionContext, custom: CustomAction) -> str | None:
    left = context.actor.pools.get(custom.paid_from)
    if custom.cost and left is not None and left < custom.cost and not context.actor.own_sheet:
        return f"{context.actor.name} has {left} {custom.paid_from} left"
    return game.homebrew_support.why_not(context, custom)


def _run(game: Game, scene: Scene, context: ActionContext, custom: CustomAction) -> None:
    who, homebrew_support = context.actor, game.homebrew_support
    scene.title = f"{who.name}: {custom.name}"
    if not homebrew_support.spend_time(scene, context, custom):
        return
    targets = own_targets.chosen(context, custom.targets)
    on = f" on {listed(each.name for each in targets)}" if custom.targets != "self" and targets else ""
    scene.say(f"{who.name} uses {custom.name}{on}.")
    attempt = homebrew_support.test(scene, "test", who, custom.test, custom.modifier) if custom.test else None
    _pay(game, scene, context, custom)
    if attempt and not attempt.passed and not (custom.resist and homebrew_support.contests_only):
        scene.say("It fails.")
        return
    for target in targets:
        with scene.within(target.id):
            if not own_effects.resists(homebrew_support, scene, scene.now(target), custom, attempt):
                own_effects.affect(scene, who, scene.now(target), custom)


def _pay(game: Game, scene: Scene, context: ActionContext, custom: CustomAction) -> None:
    who, pool = context.actor, custom.paid_from
    if counted := _pool(game, custom):
        game.homebrew_support.pay(scene, context, counted, custom.cost)
    elif custom.cost and who.own_sheet and who.pools.get(pool) is None:
        scene.say(f"It costs {custom.cost} {pool}.")  # players count their own
    elif custom.cost:
        left = max(scene.need(who, Field(f"pools.{pool}", pool), who.pools.get(pool)) - custom.cost, 0)
        scene.change(who, pools={**who.pools, pool: left})
        scene.say(f"It costs {custom.cost} {pool}, leaving {left}.")


def summary(game: Game, custom: CustomAction) -> str:
    unit = game.homebrew_support.time_word
    words = [f"{custom.time} {unit.removesuffix('s') if custom.time == 1 else unit}" if custom.time else "free"]
    words += [f"{custom.cost} {custom.paid_from}"] if custom.cost else []
    words += [f"tests {_test_words(custom.test, custom.modifier)}"] if custom.test else []
    return " · ".join(words + effect_words(game, custom))


def effect_words(game: Game, custom: CustomAction) -> list[str]:
    """What an action or a spell does to its targets, in a few phrases."""
    per, magic = custom.per_power or PerPower(), game.homebrew_support.magic

    def growing(base: str | None, each: str | None) -> str:
        return " + ".join(filter(None, [base, f"{each} per {magic.power}" if each and magic else ""]))

    words = [f"resisted by {_test_words(custom.resist, custom.resist_modifier)}"] if custom.resist else []
    hit = game.health.hit_in_words(custom.hit)
    effect = {"hit": hit, "harm": "damage, no soak", "heal": "healing"}[custom.effect]
    words += [f"{growing(custom.dice, per.dice)} {effect}"] if custom.has_dice else []
    if given := custom.condition:
        level, lasts = growing(given.level, per.level), growing(given.lasts, per.lasts)
        words.append(" ".join(filter(None, [given.name, level, lasts and f"for {lasts} {game.clock.unit}s"])))
    return words


def _test_words(name: str, modifier: int) -> str:
    return f"{name} {signed(modifier)}" if modifier else name
