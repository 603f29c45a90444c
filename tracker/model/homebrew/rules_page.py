"""The Rules page: a fight's switches and the GM's own rules, and passing them on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracker.engine import commands
from tracker.engine.ruleset.switches import BY_THE_BOOK, TABLE_RULES, Switch
from tracker.engine.state.abilities import AbilityRule
from tracker.engine.state.fight import Fight
from tracker.engine.state.homebrew import CustomAction, CustomCondition, Homebrew
from tracker.engine.state.values import fold
from tracker.engine.state.words import counted
from tracker.engine.steps import own_actions
from tracker.errors import Refusal
from tracker.model.abilities import teaching
from tracker.model.abilities.effect_form import Blanks
from tracker.model.display import chips, effect_words
from tracker.model.homebrew import rule_forms
from tracker.model.homebrew.rule_forms import EVERYONE, Values
from tracker.model.session.session import FightSession
from tracker.storage import exports, rules_file
from tracker.storage.rules_file import RulesFile

PRESETS = (TABLE_RULES, BY_THE_BOOK)


@dataclass(frozen=True, slots=True)
class Made:
    """One of the GM's actions, spells, conditions or abilities."""

    name: str
    summary: str
    rule: CustomAction | CustomCondition | AbilityRule
    kept_on: str = EVERYONE
    keeper: str = ""
    is_spell: bool = False

    def is_same(self, other: "Made | None") -> bool:
        """Among those of one kind, and whatever has been edited since."""
        return other is not None and (self.name, self.kept_on) == (other.name, other.kept_on)


def switches(session: FightSession) -> list[tuple[Switch, bool]]:
    return [(switch, session.fight.switches[switch.name]) for switch in session.game.switches]


def set_switch(session: FightSession, name: str, on: bool) -> None:
    session.do(commands.SetRules(set={name: on}))


def set_preset(session: FightSession, name: str) -> None:
    session.do(commands.SetRules(preset=name))


def actions(session: FightSession) -> list[Made]:
    kept = [(each, EVERYONE, "") for each in session.fight.homebrew.actions]
    kept += [(each, fighter.id, fighter.name) for fighter in session.fight.in_order() for each in fighter.actions]
    return [Made(each.name, own_actions.summary(session.game, each), each, who, name) for each, who, name in kept]


def spells(session: FightSession) -> list[Made]:
    magic = session.game.homebrew_support.magic
    return [
        Made(
            each.name, " · ".join(own_actions.effect_words(session.game, each)), each, keeper=magic.noun, is_spell=True
        )
        for each in session.fight.homebrew.spells
        if magic
    ]


def conditions(session: FightSession) -> list[Made]:
    return [Made(each.name, chips.describe(session.game, each), each) for each in session.fight.homebrew.conditions]


def abilities(session: FightSession) -> list[Made]:
    def made(rule: AbilityRule) -> Made:
        kind = "house rule" if teaching.lesson_named(session, rule.name).is_shipped else ""
        return Made(rule.name, effect_words.summary(session.game, rule), rule, keeper=kind)

    return list(map(made, session.fight.homebrew.abilities))


def tables(session: FightSession) -> list[str]:
    return [
        f"{name} ({counted(n, 'result')})"
        for name, n in Counter(row.table for row in session.fight.homebrew.tables).items()
    ]


def _dropping(made: Made | None) -> commands.SetHomebrew:
    if made is None:
        return commands.SetHomebrew()
    if made.is_spell:
        return commands.SetHomebrew(drop_spells=(made.name,))
    if isinstance(made.rule, AbilityRule):
        return commands.SetHomebrew(drop_abilities=(made.name,))
    if isinstance(made.rule, CustomCondition):
        return commands.SetHomebrew(drop_conditions=(made.name,))
    return commands.SetHomebrew(drop_actions=(made.name,), dropped_from=made.kept_on or None)


def _check_name_is_free(name: str, kind: str, others: Iterable[Made], old: Made | None) -> None:
    """Saving would replace the other rule without a word, here and in every new fight."""
    if taken := next((each for each in others if fold(each.name) == fold(name) and not each.is_same(old)), None):
        raise Refusal(f"There is already {kind} called {taken.name}. Edit that one, or choose another name.")


def save_action(session: FightSession, values: Values, old: Made | None, then_use: bool) -> bool:
    """With `then_use`, it is then drafted for whoever keeps it, or for whoever is acting."""
    revision = session.file.revision
    with session.attempt():
        action = rule_forms.read_action(
            session.game, values, old.rule if old and isinstance(old.rule, CustomAction) else None
        )
        keeper = str(values["kept_on"] or "")
        kept_with_it = (each for each in actions(session) if each.kept_on == keeper)
        _check_name_is_free(action.name, "an action", kept_with_it, old)
        session.do(_dropping(old).replace(add=Homebrew(actions=(action,)), kept_on=keeper or None))
        if then_use and (keeper or session.actors):
            session.draft_action(action.name, who=[keeper] if keeper else ())
    return session.file.revision != revision


def save_condition(session: FightSession, values: Values, old: Made | None, effects: Sequence[Blanks] = ()) -> bool:
    with session.attempt():
        fields = dict(vars(rule_forms.read_condition(values)), effects=teaching.read_effects(session, effects))
        condition = CustomCondition.validated(fields)
        _check_name_is_free(condition.name, "a condition", conditions(session), old)
        session.do(_dropping(old).replace(add=Homebrew(conditions=(condition,))))
        return True
    return False


def delete(session: FightSession, made: Made) -> None:
    with session.attempt():
        session.do(_dropping(made))


def make_default(session: FightSession) -> None:
    with session.attempt():
        rules_file.save_default(session.game, rules_file.kept(session.game).replace(switches=session.fight.switches))
        session.told.emit(f"New {session.game.title} fights will start with these switches.")


def save_rules(session: FightSession, path: Path) -> None:
    with session.attempt():
        homebrew = session.fight.homebrew.replace(actions=_every_action(session.fight))
        rules_file.write(RulesFile(game=session.game.id, switches=session.fight.switches, homebrew=homebrew), path)
        session.told.emit(f"The rules are saved as {path}.")


def _every_action(fight: Fight) -> tuple[CustomAction, ...]:
    """Those kept on fighters too, as the other GM has none of these fighters. A namesake gains its keeper's name."""
    found = {fold(each.name): each for each in fight.homebrew.actions}
    for fighter in fight.in_order():
        for action in fighter.actions:
            if found.setdefault(fold(action.name), action) != action:
                name = f"{action.name[:90]} ({fighter.kind[:90]})"
                found[fold(name)] = action.replace(name=name)
    return tuple(found.values())


def load_rules(session: FightSession, path: Path) -> None:
    with session.attempt():
        rules = rules_file.read(session.game, path)
        session.do(commands.SetHomebrew(add=rules.homebrew, switches=rules.switches))
        session.told.emit(f"This fight now uses the rules in {path.name}.")


def export_tables(session: FightSession, path: Path) -> None:
    from tracker.exporters import own_tables

    with session.attempt():
        exports.write(path, own_tables.as_csv(session.game, session.fight.homebrew))
        session.told.emit(f"Fill in {path} in a spreadsheet, then import it.")


def import_tables(session: FightSession, path: Path) -> tuple[str, ...]:
    """Returns the gaps."""
    from tracker.importers import grids, own_tables

    with session.attempt():
        try:
            read = own_tables.read(session.game, grids.rows_of(path))
        except Refusal as refusal:
            raise Refusal(f"{path.name}: {refusal}") from None
        session.do(commands.SetHomebrew(add=Homebrew(tables=read.rows)))
        session.told.emit(f"Read {counted(len(read.rows), 'result')} from {path.name}.")
        return read.gaps
    return ()


def clear_tables(session: FightSession) -> None:
    with session.attempt():
        session.do(commands.SetHomebrew(drop_tables=tuple({row.table: None for row in session.fight.homebrew.tables})))
