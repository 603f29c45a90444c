"""The drafts that the panel opens with."""

from collections.abc import Mapping

from tracker.engine.commands import Act
from tracker.engine.game import Game
from tracker.engine.geometry import Point
from tracker.engine.homebrew import own_targets, spells
from tracker.engine.homebrew.spells import CAST
from tracker.engine.rolls.answers import Answers
from tracker.engine.ruleset.actions import Action, ActionContext, prepare
from tracker.engine.ruleset.inputs import UNAWARE
from tracker.engine.ruleset.views import Shortcut
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Fighter, Habit, KnownSpell
from tracker.engine.state.values import Option
from tracker.engine.steps.own_actions import actions_of, find_action
from tracker.engine.steps.resolve import Done
from tracker.engine.steps.taking_actions import due_for, owed_together
from tracker.engine.time.seconds import is_up
from tracker.errors import Refusal
from tracker.model.drafts.draft import Draft, aims_at_a_foe


def for_due(game: Game, fight: Fight, due: Due, answers: Answers) -> Draft:
    action = find_action(game, fight, fight.fighters[due.owner], due.action)
    who = tuple(each.owner for each in owed_together(fight, action, due))
    return Draft.open(game, fight, Act(who=who, action=due.action, due=due.id), answers)


def for_action(
    game: Game,
    fight: Fight,
    actors: list[Fighter],
    name: str,
    wishes: Mapping[str, Option],
    answers: Answers,
    path: tuple[Point, ...] = (),
) -> Draft:
    """Wishes that do not fit the action are dropped. Several wished-for targets spread a volley."""
    action = find_action(game, fight, actors[0], name)
    due = due_for(fight, actors[0], action, None, wishes.get("target")) if len(actors) == 1 else None
    context = prepare(action, fight, actors[0], wishes, due, lenient=True, path=path)
    # Each member of a volley picks their own weapon.
    options = dict(context.fitting) if len(actors) == 1 or action.together else {}
    if "weapon" in context.fitting and all(each.kind == actors[0].kind and not each.habit for each in actors):
        options["weapon"] = context.fitting["weapon"]  # until they have a last one to go by
    if "target" not in options:
        options.pop("distance", None)
    if context.values.get("target"):
        options["target"] = context.values["target"]  # pinned, so that it holds while the GM edits others
    if UNAWARE in context.values and all(_lies_in_wait(fight, each, context.fighter("target")) for each in actors):
        options[UNAWARE] = context.fitting.get(UNAWARE, True)
    picked = wishes.get("target")
    spread: tuple[str, ...] = ()
    if isinstance(picked, tuple) and len(actors) > 1 and isinstance(options.get("target"), str):
        options["target"], spread = picked[0], picked[1:]
    command = Act(who=tuple(actor.id for actor in actors), action=action.id, options=options, spread=spread, path=path)
    return Draft.open(game, fight, command.replace(due=due.id) if due else command, answers)


def _lies_in_wait(fight: Fight, who: Fighter, target: Fighter | None) -> bool:
    """A hidden foe who has yet to act on anyone, against someone in sight who is not in melee with them."""
    if not (who.hidden and who.side == "foes" and target) or who.habit:
        return False
    return target.opposes(who) and not (target.hidden or fight.pair(who.id, target.id).engaged)


def inherited(old: Draft, name: str, wishes: Mapping[str, Option] | None = None) -> dict[str, Option]:
    """What another action or spell takes over from a draft. The target passes only between two of one kind."""
    if not (isinstance(old.command, Act) and old.context):
        return {}
    fight, options, wishes = old.fight, dict(old.command.options), wishes or {}
    if wishes.get("target") not in (None, old.target):
        options = {key: value for key, value in options.items() if key not in old.left_with_the_target}
    if name == old.command.action == CAST:
        spell = wishes.get("spell", old.context.values.get("spell"))
        return options if spell == old.context.values.get("spell") else old.for_another_spell(spell)
    if CAST in (name, old.command.action):  # a spell's seconds or level are not another action's
        options = {key: value for key, value in options.items() if key in ("target", "distance")}
    actor = fight.fighters[old.actor_ids[0]]
    likely = prepare(find_action(old.game, fight, actor, name), fight, actor, wishes, lenient=True)
    if _is_for_the_other_side(old, old.context, likely):
        options.pop("target", None)
        options.pop("distance", None)
    if name == CAST and isinstance(likely.values.get("target"), tuple):
        options.pop("distance", None)  # to an area's edge is not to the foe
    if len({each.label for use in (old.context, likely) for each in use.inputs if each.name == "weapon"}) > 1:
        options.pop("weapon", None)  # the weapon of an attack is not the one for the other hand
    return options


def _is_for_the_other_side(old: Draft, was: ActionContext, likely: ActionContext) -> bool:
    """As healing is after an attack. An attack that the GM has turned on a friend still gives the next its target."""
    if not (was.values.get("target") and likely.values.get("target")):
        return False
    if aims_at_a_foe(was):
        return not aims_at_a_foe(likely)
    return aims_at_a_foe(likely) and not old.is_for_a_foe(was.values.get("spell"))


def path_for(old: Draft, name: str) -> tuple[Point, ...]:
    """A dragged path goes on to any other action that takes one, as when a Move turns out to be a Disengage."""
    if not old.path or old.corrects:
        return ()
    action = find_action(old.game, old.fight, old.fight.fighters[old.actor_ids[0]], name)
    return old.path if action.id in old.game.ground.moving_actions else ()


def waits_for_a_path(draft: Draft) -> bool:
    """Whether it is a move by someone on the ground, with nothing to say where to."""
    rules, who = draft.game.ground, draft.context.actor if draft.context else None
    if not (who and draft.action and len(draft.actor_ids) == 1 and who.id in draft.fight.spots) or draft.path:
        return False
    if draft.action.id not in rules.moving_actions or draft.target or draft.fight.spots[who.id].stale:
        return False
    return draft.action.id not in rules.moving_first or any(
        each.action == draft.action.id for each in rules.gaits(draft.fight, who, ())
    )


def pressing(game: Game, fight: Fight, actor: Fighter) -> Shortcut | None:
    on_the_row = next((mark.shortcut for mark in game.display.row(fight, actor).marks if mark.pressing), None)
    return on_the_row or (game.ground.pressing(fight, actor) if actor.id in fight.spots else None)


def has_more_to_do(game: Game, fight: Fight, act: Act, acting: list[Fighter]) -> bool:
    """Whether to offer another action: as after aiming, closing in or firing the last round, with time left."""
    actor = fight.fighters[act.who[0]]
    struck = actor.habit is not None and actor.habit.action == act.action
    wanting = not struck or pressing(game, fight, actor) is not None
    return actor in acting and wanting and _has_time_left(game, fight, actor)


def _has_time_left(game: Game, fight: Fight, actor: Fighter) -> bool:
    if game.clock.has_timeline and fight.started and actor.initiative is None:
        return False  # they have left the count, to wait
    budget = game.display.budget(fight, actor)
    return budget is None or budget.left > 0


def usual(game: Game, fight: Fight, actors: list[Fighter], answers: Answers) -> Draft | None:
    """What their row presses for, else what they have begun, else their last attack, else their best.

    Where that reaches nobody on the ground, it is a shot or a spell that does. Off the ground, a caster who is
    in no melee opens on a spell rather than a blow.
    """
    if not actors or actors[0].side == "neutral":
        return None
    actor = actors[0]
    begun = game.homebrew_support.under_way(actor)
    if (habit := actor.habit) and begun == habit.action and _known_action(game, fight, actor, begun):
        return _off_the_caster(for_action(game, fight, actors, begun, _still_meant(fight, habit), answers))
    if len(actors) == 1 and (shortcut := pressing(game, fight, actor)):
        return _off_the_caster(for_action(game, fight, actors, shortcut.action, dict(shortcut.values), answers))
    if habit and _worth_repeating(game, fight, actor, habit):
        for name in filter(None, (find_action(game, fight, actor, habit.action).leads_to, habit.action)):
            draft = _again(game, fight, actors, name, habit, answers)
            helps_a_friend = name == CAST and draft.target and not _has_a_foe_in_sight(draft)
            if not (draft.outcome.objections or helps_a_friend):
                return draft
    best = game.suggestions.best_attack(fight, actor)
    draft = for_action(game, fight, actors, best.action, dict(best.values), answers)
    if draft.outcome.objections:
        draft = for_action(game, fight, actors, game.actions[0].id, {}, answers)
    if len(actors) > 1 or fight.engaged_with(actor.id):
        return draft
    if actor.id in fight.spots and draft.outcome.objections:
        return _shot_from_afar(game, fight, actor, answers) or _spell_from_afar(game, fight, actor, answers) or draft
    weapon = draft.context.text("weapon") if draft.context else ""
    if actor.id not in fight.spots and game.suggestions.is_for_blows(fight, actor, weapon):
        return _hostile_spell(game, fight, actor, answers) or draft
    return draft


def _again(game: Game, fight: Fight, actors: list[Fighter], name: str, habit: Habit, answers: Answers) -> Draft:
    """Their last attack, at whoever is likeliest now. What was chosen for one target is not tried on another."""
    action = find_action(game, fight, actors[0], name)
    wishes = action.for_any_target(habit.values)
    if prepare(action, fight, actors[0], wishes, lenient=True).values.get("target") == habit.values.get("target"):
        wishes = {key: value for key, value in habit.values.items() if key != "target"}
    return for_action(game, fight, actors, name, wishes, answers)


def _shot_from_afar(game: Game, fight: Fight, actor: Fighter, answers: Answers) -> Draft | None:
    shots = game.suggestions.shots(fight, actor)
    drafts = (for_action(game, fight, [actor], each.action, dict(each.values), answers) for each in shots)
    return next((each for each in drafts if not each.outcome.objections and _has_a_foe_in_sight(each)), None)


def _spell_from_afar(game: Game, fight: Fight, actor: Fighter, answers: Answers) -> Draft | None:
    """A hostile spell, or else a Cast that is aimed at nobody."""
    if not _can_cast(game, fight, actor):
        return None
    if hostile := _hostile_spell(game, fight, actor, answers):
        return hostile
    draft = for_action(game, fight, [actor], CAST, {}, answers)
    return None if draft.targets or draft.outcome.objections else draft


def _hostile_spell(game: Game, fight: Fight, actor: Fighter, answers: Answers) -> Draft | None:
    """The first on their sheet that reaches a foe."""
    for spell in actor.spells if _can_cast(game, fight, actor) else ():
        if _is_hostile(game, fight, spell):
            draft = for_action(game, fight, [actor], CAST, {"spell": spell.name}, answers)
            if not draft.outcome.objections and _has_a_foe_in_sight(draft):
                return draft
    return None


def _can_cast(game: Game, fight: Fight, actor: Fighter) -> bool:
    cast = _known_action(game, fight, actor, CAST)
    return cast is not None and cast.is_common(fight, actor)


def _is_hostile(game: Game, fight: Fight, spell: KnownSpell) -> bool:
    """A condition that nobody resists may be a blessing."""
    if not (taught := fight.homebrew.spell(spell.name)):
        return not spells.is_untaught(game.homebrew_support.magic, fight, spell)
    return taught.effect != "heal" if taught.has_dice else bool(taught.resist) or spell.damage is not None


def _known_action(game: Game, fight: Fight, actor: Fighter, name: str) -> Action | None:
    """One of the GM's own may have been deleted since."""
    return next((each for each in actions_of(game, fight, actor) if each.id == name), None)


def _worth_repeating(game: Game, fight: Fight, actor: Fighter, habit: Habit) -> bool:
    action = _known_action(game, fight, actor, habit.action)
    return (
        action is not None
        and action.repeats
        and not game.suggestions.is_spent(fight, actor, str(habit.values.get("weapon")))
    )


def _still_meant(fight: Fight, habit: Habit) -> dict[str, Option]:
    """The inputs that an action was begun with. A target who has since died or left is replaced, as is a fallen foe."""
    aimed = habit.values.get("target")
    meant = [
        fight.fighters.get(each)
        for each in ((aimed,) if isinstance(aimed, str) else aimed if isinstance(aimed, tuple) else ())
    ]
    alive = tuple(
        each.id for each in meant if each and (each.fighting or (each.status == "down" and each.side != "foes"))
    )
    return {**habit.values, "target": (alive if isinstance(aimed, tuple) else alive[0]) if alive else None}


def followed(draft: Draft, fight: Fight) -> Draft:
    """The draft on the fight as it now is. One not yet rolled moves on from a target who has just fallen."""
    was, now = draft.fight.fighters.get(draft.target or ""), fight.fighters.get(draft.target or "")
    if (
        isinstance(act := draft.command, Act)
        and draft.action
        and draft.untouched
        and not act.due
        and was
        and was.fighting
        and not (now and now.fighting)
    ):
        wishes = draft.action.for_any_target(act.options)
        moved = for_action(draft.game, fight, fight.find(*act.who), act.action, wishes, draft.answers, act.path)
        if was.opposes(draft.fight.fighters[act.who[0]]) and not _has_a_foe_in_sight(moved):
            raise Refusal("No foe is left to attack.")
        return moved
    if draft.context and draft.context.text("spell") and not spells.taught(draft.context):
        return _off_the_caster(draft.rerun(fight=fight), any_effect=True)  # it may just have been taught
    return draft.rerun(fight=fight)


def _off_the_caster(draft: Draft, any_effect: bool = False) -> Draft:
    """An untaught spell opens on its caster. Once it is taught to do harm, it must not stay aimed there."""
    context = draft.context
    if not (context and draft.action and (spell := spells.taught(context)) and draft.targets == (context.actor.id,)):
        return draft
    harms = spell.has_dice and spell.effect != "heal"
    if spell.targets == "self" or not (harms or any_effect):
        return draft
    afresh = prepare(draft.action, context.fight, context.actor, {"spell": context.text("spell")}, lenient=True)
    return draft.with_input("target", own_targets.usual(context, spell) if harms else afresh.values["target"])


def _has_a_price(draft: Draft, done: Done) -> bool:
    """Whether it throws away something half done, or gives someone else an action, such as a free attack."""
    gives = any(due.owner not in draft.actor_ids and due not in draft.fight.due for due in done.fight.due)
    return bool(done.warnings) or gives


def needs_no_look(draft: Draft, by_key: bool, ground_shown: bool = False) -> bool:
    """Whether it can be applied without being shown."""
    action, done = draft.action, draft.outcome
    if not action or not draft.context or not isinstance(done, Done):
        return False
    if draft.path or (ground_shown and waits_for_a_path(draft)) or _has_a_price(draft, done):
        return False
    plain = by_key or (action.instant and not any(each.shown for each in draft.context.inputs))
    return plain and not done.objections and not any(question.manner == "offer" for question in done.questions)


def only_paused(draft: Draft) -> bool:
    """An instant action that is on show only because someone could interrupt it, or a move that has been dragged."""
    done = draft.outcome
    if draft.corrects or not (draft.action and isinstance(done, Done)) or done.objections or not draft.untouched:
        return False
    return bool(draft.path) or (draft.action.instant and any(question.manner == "offer" for question in done.questions))


def worth_opening(draft: Draft) -> bool:
    """Unasked, never open an attack that the rules or the time left bar, or one on a friend or the unseen."""
    if draft.settles:
        return True
    actor, target = draft.fight.find(*draft.actor_ids)[0], draft.fight.fighters.get(draft.target or "")
    if not target or outlived(draft):
        return not outlived(draft)
    if draft.is_under_way:
        return True
    # The rules raise no objection to a player's second attack, so it would look as due as the first.
    return _has_a_foe_in_sight(draft) and not draft.game.suggestions.has_attacked(actor)


def _has_a_foe_in_sight(draft: Draft) -> bool:
    """Whether its target is a foe who still fights, and whom the actor can see."""
    actor, target = draft.fight.find(*draft.actor_ids)[0], draft.fight.fighters.get(draft.target or "")
    if not target:
        return False
    in_sight = not target.hidden or draft.fight.pair(actor.id, target.id).engaged
    return target.fighting and target.opposes(actor) and in_sight


def outlived(draft: Draft) -> bool:
    """An offer that the GM never touched goes once the turn is spent or the rules object, as after a full action."""
    if not draft.untouched or draft.settles or not draft.actor_ids:
        return False
    actor = draft.fight.find(*draft.actor_ids)[0]
    if draft.is_under_way and draft.game.clock.has_timeline and is_up(draft.fight, actor):
        return False  # its second has come: even out of range, passing it over would spend the spell on nothing
    return bool(draft.outcome.objections) or not _has_time_left(draft.game, draft.fight, actor)
