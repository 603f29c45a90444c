"""What the players may know. This is the one place that decides it, for the recap and the player screen alike.

Each field is copied here by name, so whatever is added to a fighter or a step later stays secret until it is listed.
No text that the engine wrote for the GM passes through.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import Literal

from tracker import rules
from tracker.engine import commands
from tracker.engine.game import Game
from tracker.engine.ruleset import measuring
from tracker.engine.ruleset.actions import prepare
from tracker.engine.ruleset.carry_over import REST
from tracker.engine.state import public_names
from tracker.engine.state.events import Event, EventKind
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Condition, Fighter
from tracker.engine.state.words import counted, listed
from tracker.engine.steps import lifecycle
from tracker.engine.steps.own_actions import GROUP, find_action
from tracker.engine.time import timers
from tracker.errors import Refusal
from tracker.exporters import sketch
from tracker.exporters.history import touched
from tracker.exporters.ledger import share_left
from tracker.exporters.players import weapon_words
from tracker.exporters.players.seen import UNSEEN, Deed, Happening, Seen, SeenCondition, SeenEvent, Shift
from tracker.exporters.sketch import Sketch, Token
from tracker.storage.fights.fight_file import Step

UNTITLED = "The fight"  # the GM's own name for it may give the plot away
_BLOWS = (commands.Act, commands.Roll, commands.Harm, commands.Heal, commands.Hit, commands.Correct)
_OWN_BLOWS: dict[EventKind, EventKind] = {"attack": "attack", "miss": "miss", "hit": "hit", "harm": "hit"}  # as told


class PlayerFilter:
    """Looks at a fight from its present state backwards.

    Whoever is hidden now is hidden throughout, and a name or an alias also covers the steps before it was given: a GM
    adds a fighter first and disguises them afterwards. `own_words` lets through the names of the GM's own actions and
    conditions. `never_there` holds those who left without having acted or been acted on.
    """

    def __init__(self, game: Game, fight: Fight, own_words: bool = False, never_there: Collection[str] = ()) -> None:
        self._game, self._own_words, self._never_there = game, own_words, never_there
        self._started, self._names = fight.started, public_names.names(fight)
        self.title = fight.public_title or UNTITLED
        self._conditions = {rule.id: rule for rule in game.conditions}
        self._wording = rules.manifest(game.id).recap
        self._actions = {action.id for action in game.actions}
        self._last = dict(fight.fighters)
        self._aliases = {key: fighter.alias for key, fighter in fight.fighters.items() if fighter.alias}

    def see(self, fighter: Fighter | None) -> Seen | None:
        if fighter is None:
            return None
        last = self._last.setdefault(fighter.id, fighter)
        if fighter.alias:
            self._aliases.setdefault(fighter.id, fighter.alias)
        ours = fighter.side == last.side == "party"
        if fighter.hidden or last.hidden or fighter.status == "absent" or fighter.id in self._never_there:
            return None
        if not (self._started or ours):
            return None
        # Before the fight, a condition such as Surprised is the GM's preparation.
        conditions = (each for each in fighter.conditions if self._started and self._is_noticed(each, last))
        return Seen(
            key=fighter.id,
            name=self._name(last),
            side=last.side,
            status=fighter.status,
            looks=_looks(fighter),
            conditions=tuple(seen for each in conditions if (seen := self._condition(each, ours))),
            health=fighter.health if ours else None,
            max_health=fighter.max_health if ours else None,
            initiative=fighter.initiative if ours else None,
            lasting_harm=self._game.sheets.carry_over.lasting_harm(fighter) if ours else "",
        )

    def _name(self, last: Fighter) -> str:
        """An alias that has been cleared still covers the steps before that."""
        alias = self._aliases.get(last.id)
        return alias if alias and alias != last.alias else self._names.get(last.id) or alias or last.name

    def _is_noticed(self, condition: Condition, bearer: Fighter) -> bool:
        """The party cannot know that they are unaware, nor that a foe is unaware of someone hidden."""
        rule, source = self._conditions.get(condition.name), self._last.get(condition.source or "")
        if rule and not rule.listed and (other := self._last.get(condition.against or "")) and other.hidden:
            # An aim or a feint would give them away, but one of the party knows that they are held.
            return bearer.side == "party" and rule.id in self._wording.told
        return not (rule and rule.unnoticed) or (bearer.side == "foes" and not (source and source.hidden))

    def everyone(self, fight: Fight) -> tuple[Seen, ...]:
        return tuple(seen for fighter in fight.in_order() if (seen := self.see(fighter)))

    def ground(self, fight: Fight, up: Collection[str] = (), with_picture: bool = False) -> Sketch | None:
        """Before the fight, the whole ground is the GM's preparation. Cover's armour never shows."""
        if not (fight.ground and self._started):
            return None
        in_sight = {each.id: seen for each in measuring.standing(fight) if (seen := self.see(each))}
        tokens = tuple(
            Token(
                seen.name,
                seen.side,
                spot.at,
                spot.facing,
                seen.status != "fighting",
                key in up,
                spot.stale,
                () if spot.unseen or spot.midway else spot.path,  # or it would show where a foe means to go
            )
            for key, seen in in_sight.items()
            if (spot := fight.spots[key])
        )
        features = tuple(each.replace(armour=None) for each in fight.ground.features)
        picture, melees = fight.ground.picture if with_picture else None, sketch.melees(fight, set(in_sight))
        return Sketch(self._game.ground.scale, fight.ground.grid, features, tokens, melees, picture)

    def verdict(self, fight: Fight) -> str:
        """As it looks to the players: a foe still in hiding does not spoil their win."""
        seen = {each.key: fight.fighters[each.key] for each in self.everyone(fight)}
        return lifecycle.verdict(fight.replace(fighters=seen)) or "The fight breaks off"

    def happening(self, step: Step, before: Fight, after: Fight) -> Happening:
        """Call for each step, last first."""
        command, when = step.command, (step.number, after.time.now)
        if leaving := before.fighters.keys() - self._last.keys():
            self._names |= {key: name for key, name in public_names.names(before).items() if key in leaving}
        shifts = tuple(shift for key in touched(before, after) if (shift := self._shift(key, before, after)))
        if isinstance(command, commands.Note) and command.public:
            return Happening(*when, "note", note=" ".join(command.text.split()))
        if after.started and not before.started:
            return Happening(*when, "start", present=self.everyone(after))
        if after.ended != before.ended:
            return Happening(*when, "end", verdict=self.verdict(after)) if after.ended else Happening(*when, "resume")
        if not after.started and not isinstance(command, _BLOWS):
            return Happening(*when, "plain")  # setting up is no part of the story
        if isinstance(command, commands.Edit):
            shifts = tuple(each for each in shifts if not (each.old and each.new) or each.old.name != each.new.name)
        deed = self._deed(command, before) if isinstance(command, commands.Act) else None
        events = tuple(self._events(step.entry.events, before, self._hidden_targets(command, before)))
        kind: Literal["correction", "plain"] = "correction" if isinstance(command, commands.Correct) else "plain"
        return Happening(*when, kind, shifts, deed, events=events)

    def _hidden_targets(self, command: commands.Command, fight: Fight) -> set[str]:
        """The ids of the hidden at whom this step is aimed. Nobody knows of those whom it only catches."""
        hidden = {key for key, each in fight.fighters.items() if each.hidden or self._last.get(key, each).hidden}
        if not (hidden and self._started and isinstance(command, commands.Act)):
            return set()
        return hidden & {each.id for each in _aimed_at(self._game, command, fight, fight.find(*command.who))}

    def _events(self, events: Sequence[Event], fight: Fight, aimed_at: Collection[str]) -> Iterator[SeenEvent]:
        """Of what someone hidden does, the party is told what it feels. Harm to anyone else in sight has no cause.

        Of its own blows at those in `aimed_at`, it is told whether they hit, and nothing of what they met or did.
        """
        for index, event in enumerate(events):
            who, whom = (self.see(fight.fighters.get(key)) for key in (event.who, event.whom))
            victim = who if event.kind == "defence" else whom
            if (who or not event.who) and (whom or not event.whom):
                yield self._event(event, who, whom)
            elif who and who.side == "party" and event.whom in aimed_at and event.kind in _OWN_BLOWS:
                yield self._event(event.replace(kind=_OWN_BLOWS[event.kind], where="", amount=0), who, UNSEEN)
            elif victim and victim.side == "party" and self._is_felt(event, events[index + 1 :]):
                what = event.what if event.kind in ("defence", "other") else ""
                yield self._event(event.replace(what=what, weapon=""), who or UNSEEN, whom or UNSEEN)
            elif victim and event.kind in ("hit", "harm"):
                yield self._event(event.replace(what="", weapon="", where=""), None, victim)

    def _is_felt(self, event: Event, later: Sequence[Event]) -> bool:
        """An attack is felt only by what answers it, so one that simply misses goes unnoticed."""
        if event.kind != "attack":
            return event.kind in ("hit", "harm") or event.what in self._wording.felt
        between = (each for each in later if {each.who, each.whom} == {event.who, event.whom})
        answers = takewhile(lambda each: each.kind != "attack", between)
        return any(each.kind in ("hit", "defence") and self._is_felt(each, ()) for each in answers)

    def _event(self, event: Event, who: Seen | None, whom: Seen | None) -> SeenEvent:
        words = self._wording
        phrases = {"attack": words.blows, "defence": words.defences, "harm": words.causes, "other": words.events}
        owner = whom if event.kind == "defence" else who or whom
        named = self._own_words or (event.kind in ("attack", "hit") and owner is not None and owner.side == "party")
        return SeenEvent(
            kind=event.kind,
            who=who,
            whom=whom,
            words=phrases.get(event.kind, {}).get(event.what, ""),
            weapon=weapon_words.own_name(event.weapon) if named else weapon_words.common_word(event.weapon),
            where=event.where,
            wounds=event.amount > 0,
            amount=event.amount if whom and whom.side == "party" else None,
        )

    def own_states(self, fight: Fight, key: str) -> list[str]:
        """What one of the party has chosen, and is keeping up between turns, such as Delay or Evaluate."""
        game, fighter = self._game, fight.fighters[key]
        maneuver = game.display.in_force(fight, fighter)
        waiting = None if key in fight.time.active else game.display.budget(fight, fighter)
        states = [game.action(maneuver).label] if maneuver and maneuver not in self._wording.blows else []
        return [*states, waiting.label] if waiting and waiting.left else states

    def _shift(self, key: str, before: Fight, after: Fight) -> Shift | None:
        was, now = before.fighters.get(key), after.fighters.get(key)
        new, old = self.see(now), self.see(was)  # the later first, as everywhere
        if not (old and new and was and now):
            return Shift(old, new, was_there=bool(was and now and (was.hidden or now.hidden))) if old or new else None
        harm = self._game.health.total(now) - self._game.health.total(was)
        return Shift(old, new, harm > 0, harm < 0, abs(harm) if now.side == new.side == "party" else None)

    def _deed(self, act: commands.Act, fight: Fight) -> Deed | None:
        """None if it was done by, or to, someone unseen. What came of it is still told."""
        fighters = fight.find(*act.who)
        if not (actors := tuple(seen for fighter in fighters if (seen := self.see(fighter)))):
            return None
        try:
            action = find_action(self._game, fight, fighters[0], act.action)
        except Refusal:  # an action that the game no longer has
            return None
        aimed = _aimed_at(self._game, act, fight, fighters)
        targets = tuple(seen for fighter in aimed if (seen := self.see(fighter)))
        if aimed and not targets:
            return None
        named = action.id in self._actions or (self._own_words and action.group == GROUP)
        words = self._wording
        return Deed(
            actors=actors,
            action=action.label if named else "",
            targets=targets,
            phrase=words.blows.get(action.id) or words.deeds.get(action.id, ""),
            is_blow=action.id in words.blows,
            is_prelude=action.id in words.preludes,
            untold=action.id in words.untold or not (action.group or targets),
            lasts=_length_of_rest(self._game, act, fight) if action.id == REST and named else "",
        )

    def _condition(self, condition: Condition, ours: bool) -> SeenCondition | None:
        rule = self._conditions.get(condition.name)
        if condition.name in self._wording.bookkeeping:
            return None
        if not (self._own_words if rule is None else ours or rule.listed or rule.id in self._wording.plain_to_see):
            return None
        timer, lasts = condition.timer, ""
        if ours and timer and (rule is None or rule.shows_timer):
            lasts = timers.remaining(timer)
        return SeenCondition(
            name=(name := self._game.condition(condition.name).label),
            state=self._wording.states.get(condition.name) or (name.lower() if name.endswith(("ed", "ing")) else ""),
            thing=self._wording.things.get(condition.name, name),
            fleeting=condition.name in self._wording.fleeting,
            label=self._game.condition(condition.name).at_level(condition.level) if ours else name,
            tone=rule.tone if rule else "plain",
            lasts=lasts if timer and timer.left < 300 else "",
            notable=rule is None
            or (rule.id not in self._wording.routine if rule.listed else rule.id in self._wording.told),
        )


def involved(game: Game, command: commands.Command, before: Fight, after: Fight) -> Iterator[str]:
    """The ids of those who acted in this step, or were acted on."""
    if isinstance(command, commands.Next):
        yield from before.time.active
    if isinstance(command, _BLOWS):
        yield from touched(before, after)
    if isinstance(command, commands.Act):
        actors = before.find(*command.who)
        yield from (each.id for each in (*actors, *_aimed_at(game, command, before, actors)))


def _aimed_at(game: Game, act: commands.Act, fight: Fight, actors: list[Fighter]) -> list[Fighter]:
    try:
        action = find_action(game, fight, actors[0], act.action)
        due = next((each for each in fight.due_of(actors[0].id) if each.id == act.due), None)
        first = prepare(action, fight, actors[0], act.options, due, lenient=True).fighter("target")
    except Refusal:  # an action that the game no longer has
        return []
    return fight.find(*([first.id] if first else []), *(act.spread if len(actors) > 1 else ()))


def _length_of_rest(game: Game, act: commands.Act, fight: Fight) -> str:
    use = prepare(game.action(REST), fight, fight.find(*act.who)[0], act.options, lenient=True)
    return listed(counted(amount, unit) for unit in ("day", "minute") if (amount := use.number(f"{unit}s")))


def _looks(fighter: Fighter) -> str:
    share = share_left(fighter.health, fighter.max_health)
    if fighter.damage <= 0:
        return "unhurt"
    return "hurt" if share is None or share > 0.5 else "badly hurt" if share > 0.25 else "gravely hurt"
