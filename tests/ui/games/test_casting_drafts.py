"""What a Cast takes over from the draft before it, whom it is aimed at, and what it asks."""

import pytest

from tests.rules.gurps.magic.test_casting import teach
from tests.rules.gurps.setting import duel
from tests.table import Table
from tracker.model.display import draft_view
from tracker.model.homebrew import spell_form
from tracker.ui.dialogs import rule_form

WEAKEN = {"name": "Weaken", "level": 14, "cost": "2 to 6", "time": "5 sec", "kind": "Regular"}
LIGHT = {"name": "Light", "level": 14, "cost": "1", "time": "1 sec", "upkeep": "1", "duration": "1 min"}
FEAR = {"name": "Fear", "level": 14, "cost": "1", "time": "1 sec", "kind": "Area", "resist": "Will"}
BALL = {"name": "Acid Ball", "level": 15, "cost": "1-Magery", "time": "1-3 sec", "kind": "Missile"}
DRAIN = {"name": "Drain", "level": 14, "cost": "Varies", "time": "1 sec"}


def mage():
    table = duel()
    table.edit("Ada", "spells", [WEAKEN, LIGHT, FEAR, BALL, DRAIN])
    return table


def caster(game):
    table = Table(game)
    table.add("Ada", side="party", health=10, initiative=None if game == "gurps" else 1)
    table.add("Bo", side="foes", health=10, initiative=None if game == "gurps" else 9)
    table.edit("Ada", "spells", [{"name": name, "level": 1, "time": "3 s"} for name in ("Scorch", "Shield")])
    return table


@pytest.mark.parametrize("by_the_line", [True, False])
def test_a_spell_takes_no_figure_from_the_one_that_it_abandons(gm, by_the_line):
    table = mage()
    table.act("Ada", "Cast", spell="Weaken", target="Bo", energy=4, distance=3)
    table.next(2)
    gm.stage(table)
    assert "abandons" not in gm.panel
    gm.say("light") if by_the_line else gm.pick("Spell", "Light")
    assert [gm.input(name) for name in ("seconds", "then", "energy", "target")] == [1, "on", 1, "Ada"]
    assert "This abandons casting Weaken." in gm.panel
    gm.finish_draft()
    assert "Ada abandons casting Weaken." in gm.log


def test_low_mana_holds_for_the_next_spell_and_an_overruled_cost_does_not(gm):
    gm.stage(mage()).say("light")
    draft = gm.session.draft
    energy = next(each for each in draft.outcome.questions if each.purpose == "energy")
    draft = draft.with_total(energy.key, "7").with_input("low_mana", True).with_input("spell", "Fear")
    assert (draft.context.flag("low_mana"), draft.answers.tunings) == (True, {})


def test_any_other_maneuver_says_that_it_abandons_the_spell():
    table = mage()
    table.act("Ada", "Cast", spell="Weaken")
    table.next(2)
    assert table.act("Ada", "Do Nothing").text.startswith("Ada abandons casting Weaken.")


def test_a_second_long_spell_abandons_the_first_in_wfrp():
    table = caster("wfrp")
    table.edit("Ada", "spells", [{"name": name, "level": 5, "time": "3 full actions"} for name in ("Scorch", "Shield")])
    table.next()
    table.act("Ada", "Cast", spell="Scorch")
    assert table.act("Ada", "Cast", spell="Scorch").done.warnings == []
    table.act("Ada", "Cast", spell="Shield")
    step = table.act("Ada", "Cast", spell="Scorch")
    assert step.text.startswith("Ada abandons casting Shield.")
    assert table.act("Ada", "Aim").done.warnings == ["This abandons casting Scorch."]


def test_a_second_spell_abandons_the_first_in_hackmaster():
    table = caster("hackmaster")
    table.edit("Ada", "sheet.spell_points", 200)
    table.next()
    table.act("Ada", "Cast", spell="Scorch")
    assert table.act("Ada", "Cast", spell="Shield").text.startswith("Ada abandons casting Scorch.")


@pytest.mark.parametrize("game", ["dark-heresy", "gurps", "hackmaster"])
def test_an_untaught_spell_is_not_aimed_at_a_foe_unasked(game):
    table = caster(game)
    assert table.defaults("Ada", "Cast", spell="Shield")["target"] == table["Ada"].id


def test_a_spell_that_is_resisted_or_listed_as_a_weapon_is_for_a_foe():
    table = mage()
    table.edit("Ada", "sheet.weapons.0.name", "Weaken")
    assert table.defaults("Ada", "Cast", spell="Weaken")["target"] == table["Bo"].id
    assert table.defaults("Ada", "Cast", spell="Fear")["target"] == ["Bo"]


def test_an_untaught_spell_is_aimed_as_the_gm_last_aimed_it():
    table = mage()
    table.act("Ada", "Cast", spell="Light", target="Bo", distance=1)
    assert table.defaults("Ada", "Cast", spell="Light")["target"] == table["Bo"].id
    assert table.defaults("Ada", "Cast", spell="Drain")["target"] == table["Ada"].id


@pytest.mark.parametrize("game", ["gurps", "hackmaster"])
def test_a_spell_that_is_taught_to_harm_in_mid_cast_does_not_go_off_on_its_caster(gm, game):
    table = caster(game)
    table.edit("Ada", "spells", [{"name": "Scorch", "level": 12, "cost": "1", "time": "3 s", "kind": "clerical"}])
    table.next()
    while table.active != "Ada":
        table.next()
    table.act("Ada", "Cast", spell="Scorch")
    teach(table, "Scorch", dice="1d6")
    table.next()
    while table.active != "Ada":
        table.next()
    assert gm.stage(table).input("target") == "Bo"


def test_an_area_asks_how_far_its_edge_is(gm):
    gm.stage(mage()).say("cast fear")
    line = next(each for each in draft_view.view(gm.session, gm.session.draft).lines if each.open)
    assert (line.label, line.pieces[0]) == ("To its edge", "How far from Ada?")


def test_a_missing_cost_is_not_asked_as_a_range_nor_filled_with_the_last_one(gm):
    table = mage()
    table.act("Ada", "Cast", spell="Light", target="Bo", distance=3, then="ends")
    table.next(2)
    gm.stage(table).say("drain")
    gm.press("Return")
    assert "Type the energy." in gm.panel
    assert gm.input("energy") is None


@pytest.mark.parametrize("in_the_box", [True, False])
def test_a_called_hit_needs_no_range(gm, in_the_box):
    table = mage()
    table.act("Ada", "Cast", spell="Acid Ball", totals={"casting": [10]})
    table.next(2)
    gm.stage(table).say("spell attack")
    assert gm.session.draft.waiting_on.asks_range
    gm.page.panel.draft.take_keyboard()
    if not in_the_box:
        gm.window.focusWidget().clearFocus()
    gm.enter("hit")
    assert (gm.value_of("attack"), gm.message) == ("hit", "")


def test_energy_on_the_line_goes_into_the_spell_and_overrules_nothing(gm):
    """GU-S04: skill 15 saves 1, once."""
    gm.stage(mage()).say("acid ball")
    for said, held, paid in (("energy 3", 3, 2), ("energy 2", 5, 4)):
        gm.say(said)
        if gm.session.draft.waiting_on:
            gm.enter("10")
        gm.finish_draft()
        assert (gm["Ada"].sheet.charge.energy, gm["Ada"].sheet.fp_lost) == (held, paid)
        gm.press("N", "N")
        gm.say("acid ball")


def test_the_range_to_a_foe_is_not_offered_for_a_friend(gm):
    table = mage()
    table.add("Cy", side="party", initiative=1)
    table.act("Ada", "Attack", weapon="Rifle", target="Bo", distance=20, totals={"attack": [16]})
    table.next(3)
    gm.stage(table).say("light")
    gm.say("target cy")
    assert "How far to Cy?" in gm.panel and "as before" not in gm.panel


@pytest.mark.parametrize(
    ("game", "figure"),
    [("dark-heresy", "Focus modifier"), ("wfrp", "Casting number"), ("gurps", "Skill"), ("hackmaster", "Level")],
)
def test_teaching_asks_for_the_figure_that_a_sheet_lacks(gm, game, figure):
    table = caster(game)
    table.edit("Ada", "spells.1.level", None)
    gm.stage(table)
    assert f"{figure} for Ada" not in [each.label for row in spell_form.form(gm.session, "Scorch").rows for each in row]
    rule_form.teach_spell(gm.page, gm.session, "Shield")
    gm.settle()
    gm.fill(f"{figure} for Ada", "ten")
    assert (gm.fight.homebrew.spell("Shield"), gm["Ada"].spells[1].level) == (None, None)
    gm.fill(f"{figure} for Ada", "10")
    assert (gm.fight.homebrew.spell("Shield").name, gm["Ada"].spells[1].level) == ("Shield", 10)


def test_after_healing_a_friend_the_next_turn_opens_on_an_attack(gm):
    table = duel()
    table.add("Cy", side="party", health=10, stats="speed1")
    table.edit("Ada", "spells", [{"name": "Mend", "level": 14, "cost": "1", "time": "1 sec", "kind": "Regular"}])
    teach(table, "Mend", dice="2", effect="heal")
    table.do("harm", who="Cy", amount=4)
    table.act("Ada", "Cast", spell="Mend", target="Cy", distance=0, totals={"casting": [10]})
    table.next(3)
    gm.stage(table)
    assert (gm.session.draft.action.id, gm.input("target")) == ("Attack", "Bo")
