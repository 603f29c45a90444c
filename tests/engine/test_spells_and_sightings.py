"""What every game's casting and fear are built on, tried in the small fifth game."""

import pytest

from tests.table import Table
from tracker.engine.commands import SetHomebrew
from tracker.engine.homebrew import spells
from tracker.engine.homebrew.support import Magic
from tracker.engine.state.homebrew import CustomAction, Homebrew
from tracker.errors import Refusal
from tracker.storage import rules_file

pytestmark = pytest.mark.usefixtures("scuffle")


def mage_and_orcs():
    table = Table("scuffle")
    table.add("Mage", side="party", stats="k4 p0 g9", initiative=9)
    table.edit("Mage", "spells", [{"name": "Light", "level": 5}, {"name": "Fire ball", "level": 4}])
    table.add("Orc", count=2, stats="k3 p1 g30", initiative=1)
    table.do("start")
    return table


def teach(table, **fields):
    table.run(SetHomebrew(add=Homebrew(spells=(CustomAction.validated({"name": "Fireball"} | fields),))))


@pytest.mark.parametrize(
    ("base", "each", "power", "dice", "flat"),
    [
        ("1d10+2", "2", 4, "1d10+2", 8),
        (None, "1d-1", 3, "3d6", -3),
        ("2d4p", "1d4p", 2, "4d4p", 0),
        (None, "3", 2, "0", 6),
    ],
)
def test_dice_grow_with_power(base, each, power, dice, flat):
    spell = CustomAction.validated({"name": "Bolt", "dice": base, "per_power": {"dice": each}})
    scaled = spells.scaled(Magic(power="PR", figures=()), spell, power)
    assert (scaled.spell.dice, sum(part.value for part in scaled.adds)) == (dice, flat)


@pytest.mark.parametrize(
    ("typed", "read"), [("energy pen PR", "energy pen 3"), ("pen 2xPR", "pen 6"), ("spray", "spray")]
)
def test_the_kind_of_hit_may_name_the_power(typed, read):
    assert spells.with_power(Magic(power="PR", figures=()), typed, 3) == read


def test_a_taught_spell_hits_each_target_at_the_power_cast():
    table = mage_and_orcs()
    dizzy = {"condition": {"name": "Dizzy", "lasts": "1"}, "details": {"loud": True}}
    teach(table, targets="many", per_power={"dice": "1d6+1", "lasts": "2"}, **dizzy)
    dice = {"casting": [4], "damage": [2, 3, 6, 6]}
    step = table.act("Mage", "Cast", dice, target=["Orc 1", "Orc 2"], mana=2)
    assert (table["Orc 1"].damage, table["Orc 2"].damage) == (2 + 3 + 2 - 1, 6 + 6 + 2 - 1)
    assert "casts Fire ball loudly" in step.text and "Dizzy for 5 rounds" in step.text


def test_an_untaught_spell_still_rolls_and_logs():
    table = mage_and_orcs()
    step = table.act("Mage", "Cast", {"casting": [5]}, spell="light")
    assert step.text == "Mage casts Light. The GM applies what the spell does."


@pytest.mark.parametrize("details", [{"quiet": True}, {"loud": "yes"}, {"range": 10}])
def test_a_detail_that_the_game_cannot_use_is_refused(details):
    with pytest.raises(Refusal, match=r"Fireball|Range"):
        teach(mage_and_orcs(), details=details)


def haunted(hidden=False):
    table = Table("scuffle")
    for name in ("Ada", "Bo", "Cy"):
        table.add(name, side="party", stats="k3 p0 g9", initiative=5, own_sheet=name != "Cy")
    table.add("Ghost", stats="k3 p0 g9", initiative=1, hidden=hidden)
    table.add("Orc", stats="k3 p0 g9", initiative=1)
    return table


def owing(table):
    return [table.fight.name_of(due.owner) for due in table.fight.due]


def test_the_foes_of_a_frightening_creature_see_it_once_as_the_fight_starts():
    table = haunted()
    assert owing(table) == []
    table.do("start")
    assert sorted(owing(table)) == ["Ada", "Bo", "Cy"]
    table.do("waive", who=["Ada", "Bo", "Cy"])
    table.next(6)
    table.add("Di", side="party", stats="k3 p0 g9", initiative=5)
    assert owing(table) == ["Di"]


def test_a_hidden_creature_frightens_nobody_until_it_shows():
    table = haunted(hidden=True)
    table.do("start")
    assert owing(table) == []
    table.edit("Ghost", "hidden", False)
    assert len(owing(table)) == 3


@pytest.mark.parametrize(("hidden", "words"), [(True, "hidden"), (False, "no longer hidden")])
def test_hiding_is_logged_in_words(hidden, words):
    assert haunted(not hidden).edit("Ghost", "hidden", hidden).text.startswith(f"Ghost: {words} from the players.")


def test_two_keys_roll_the_whole_party_and_a_third_applies(gm):
    gm.stage(haunted())
    gm.press("N")
    assert len(gm.session.draft.actor_ids) == 3 and "Nerve, for 3 fighters" in gm.panel
    gm.presses = 0
    gm.finish_draft()
    assert gm.fight.due == () and gm.presses <= 3


def test_each_player_can_call_their_own_roll(gm):
    table = haunted()
    table.do("start")
    gm.stage(table)
    order = [gm.fight.name_of(each) for each in gm.session.draft.actor_ids]
    assert len([each for each in gm.session.draft.outcome.questions if each.kind == "roll"]) == 3
    for name in order:
        question = next(each for each in gm.session.draft.outcome.questions if each.owner == gm[name].id)
        gm.session.edit_draft(lambda draft, q=question, name=name: draft.answered(q, "6" if name == "Bo" else "1"))
    gm.press("Return")
    assert [name for name in order if gm[name].has("Dizzy")] == ["Bo"]


def test_the_test_is_put_off_or_waived_for_all_at_once(gm):
    table = haunted()
    table.do("start")
    gm.stage(table)
    gm.press("Escape")
    assert not gm.session.draft.settles and len(gm.fight.due) == 3
    gm.button("Settle")
    gm.button("Waive")
    assert gm.fight.due == ()


def test_a_spell_is_cast_from_the_sheet_and_taught_from_its_draft(gm):
    table = mage_and_orcs()
    table.edit("Mage", "own_sheet", True)
    gm.stage(table)
    gm.click_row("Mage")
    gm.button("Fire ball")
    gm.chip("Teach its effect")
    gm.type("2")
    gm.fill("+ per mana", "1d6")
    assert rules_file.default(gm.session.game).homebrew.spell("Fire ball").per_power.dice == "1d6"
    assert "Teach its effect" not in gm.panel
    gm.enter("1")
    gm.enter("5")
    gm.press("Return")
    assert gm["Orc 1"].damage == 5 - 1


def test_a_spell_is_found_on_the_command_line(gm):
    gm.stage(mage_and_orcs())
    gm.say("cast fire")
    assert gm.input("spell") == "Fire ball"
