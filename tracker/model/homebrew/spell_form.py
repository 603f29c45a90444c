"""The form in which the GM says what a spell does: an action's effects, with what each point of power adds."""

import re
from dataclasses import replace

from tracker.engine.commands import SetHomebrew
from tracker.engine.homebrew import spells
from tracker.engine.homebrew.support import Magic
from tracker.engine.rolls.forms import DescribedInput, Field, read_number
from tracker.engine.state.fighter import Fighter, KnownSpell
from tracker.engine.state.homebrew import CustomAction, Homebrew, PerPower
from tracker.engine.state.values import Scalar
from tracker.engine.steps.resolve import Done
from tracker.errors import Refusal
from tracker.model.drafts.draft import whole_number
from tracker.model.homebrew.rule_forms import Form, Values, dice_and_hit, effect_inputs, read_effect
from tracker.model.session import edits
from tracker.model.session.session import FightSession

_GROWING = ("dice", "level", "lasts")
_DETAILS_A_ROW = 4


def _magic(session: FightSession) -> Magic:
    magic = session.game.homebrew_support.magic
    assert magic is not None
    return magic


def form(session: FightSession, name: str) -> Form:
    magic, was = _magic(session), session.fight.homebrew.spell(name) or CustomAction(name=name)
    does, per = effect_inputs(session, was), was.per_power or PerPower()
    more = {
        part: DescribedInput(f"per {part}", f"+ per {magic.power}", "number", getattr(per, part) or "", note="0")
        for part in _GROWING
    }
    details = [_detail_input(each, was.details.get(each.name)) for each in magic.details]
    rows = (
        (does["dice"], more["dice"], does["effect"], does["hit"]),
        (does["condition"], does["level"], more["level"], does["lasts"], more["lasts"]),
        (does["targets"], does["resist"], does["resist_modifier"]),
        *(tuple(details[start : start + _DETAILS_A_ROW]) for start in range(0, len(details), _DETAILS_A_ROW)),
        *(_figure_row(session, who, name, fields) for who, fields in _lacking(session, name)),
    )
    return Form(f"What {name} does", rows, first="dice")


def _lacking(session: FightSession, name: str) -> list[tuple[Fighter, list[Field]]]:
    """Those who know the spell and could not cast it, with the figures that they lack. One stands for their copies."""
    magic, by_kind = _magic(session), dict[str, tuple[Fighter, list[Field]]]()
    for who in session.fight.fighters.values():
        if known := spells.known(who, name):
            needed = (each for each in magic.figures if each.path in magic.needed)
            card = f"spells.{who.spells.index(known)}"
            if lacks := [each for each in needed if getattr(known, each.path) in (None, "")]:
                by_kind.setdefault(who.kind, (who, [replace(each, path=f"{card}.{each.path}") for each in lacks]))
    return list(by_kind.values())


def _figure_row(session: FightSession, who: Fighter, name: str, fields: list[Field]) -> tuple[DescribedInput, ...]:
    typed = _as_drafted(session, who, name)
    values = (getattr(typed, field.path.rpartition(".")[2]) if typed else None for field in fields)
    return tuple(
        replace(_figure_input(who, field), default="" if value is None else str(value))
        for field, value in zip(fields, values, strict=True)
    )


def _as_drafted(session: FightSession, who: Fighter, name: str) -> KnownSpell | None:
    """The spell's card as the Cast in hand would leave it, with the figures that the GM has typed there."""
    draft = session.draft
    if not (draft and (context := draft.context) and context.actor.kind == who.kind and context.text("spell") == name):
        return None
    outcome = draft.rolled_for_all().outcome
    return spells.known(outcome.fight.fighters[context.actor.id], name) if isinstance(outcome, Done) else None


def _figure_input(who: Fighter, field: Field) -> DescribedInput:
    """A text box even for a number, since a number's box is too narrow for the label."""
    return DescribedInput(f"{who.id} {field.path}", f"{field.label} for {who.kind}", "text", "", note=field.hint)


def _detail_input(spec: DescribedInput, said: Scalar | None) -> DescribedInput:
    value = spec.default if said is None else said
    return replace(spec, name=f"detail {spec.name}", default="" if value is None else value)


def save(session: FightSession, name: str, values: Values) -> bool:
    with session.attempt():
        magic = _magic(session)
        values = _with_growth_moved(magic, values)
        each, hit = dice_and_hit(session.game, *(str(values[box] or "").strip() for box in ("per dice", "hit")))
        values |= {"per dice": each, "hit": hit}
        does = read_effect(session.game, values)
        spell = CustomAction(name=name, per_power=_per_power(values), details=_details(magic, values), **does)
        figures = _figures_given(session, name, values)
        session.do(SetHomebrew(add=Homebrew(spells=(spell,))))
        for who, field, text in figures:
            edits.edit(session, [who.id], replace(field, label=f"{name}: {field.label}"), text, copies=True)
        return True
    return False


def _figures_given(session: FightSession, name: str, values: Values) -> list[tuple[Fighter, Field, str]]:
    given = []
    for who, fields in _lacking(session, name):
        for field in fields:
            if text := str(values.get(_figure_input(who, field).name) or "").strip():
                given.append((who, field, str(whole_number(text)) if field.kind == "number" else text))
    return given


def _with_growth_moved(magic: Magic, values: Values) -> Values:
    """The “+2×PR” of dice that were typed as “1d10+2×PR E” belongs in the box for what a point of power adds."""
    dice, in_its_box = (str(values[name] or "").strip() for name in ("dice", "per dice"))
    grows = re.match(rf"([\dd+\-−– ]+?) ?\+ ?{spells.times_power(magic)}(.*)", dice, re.IGNORECASE)
    if not grows:
        return dict(values)
    each = grows[2] or "1"
    if in_its_box not in ("", "0", each):
        raise Refusal(
            f"Dice adds {each} per {magic.power}, but the next box says {in_its_box[:40]}. Clear one of them."
        )
    return values | {"dice": grows[1] + grows[3], "per dice": each}


def _per_power(values: Values) -> PerPower | None:
    said = {part: text for part in _GROWING if (text := str(values[f"per {part}"] or "").strip()) not in ("", "0")}
    if said.keys() - {"dice"} and not str(values["condition"]).strip():
        raise Refusal("Name the condition whose level or length grows.")
    return PerPower(**said) if said else None


def _details(magic: Magic, values: Values) -> dict[str, Scalar]:
    details: dict[str, Scalar] = {}
    for spec in magic.details:
        value = values[f"detail {spec.name}"]
        if isinstance(value, bool):
            details[spec.name] = value
        elif text := str(value or "").strip():
            details[spec.name] = read_number(spec, text) if spec.kind == "number" else text
    return details
