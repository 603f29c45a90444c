"""When a hidden foe's draft opens with its target unaware."""

import pytest

from tests.forecast.setting import duel

pytestmark = pytest.mark.parametrize("game", ["dark-heresy", "wfrp", "gurps"])


def ambush(game):
    """Bram is hidden, and goes first."""
    table = duel(game, health=90)
    table.do("initiative", who="Ada", value=1)
    table.do("initiative", who="Bram", value=99)
    table.edit("Bram", "hidden", True)
    table.do("start")
    return table


def test_it_opens_ticked_and_stays_so_when_they_are_revealed(gm, game):
    gm.stage(ambush(game))
    assert gm.find("Target unaware").isChecked()
    gm.chip("Reveal")
    assert gm.find("Target unaware").isChecked()


def test_the_tick_is_part_of_the_step_and_the_next_attack_has_none(gm, game):
    gm.stage(ambush(game)).finish_draft()
    assert gm.session.file.command(gm.session.file.head).options["unaware"] is True
    gm.press("N", "N")
    assert gm.session.draft.actor_ids == (gm["Bram"].id,) and not gm.find("Target unaware").isChecked()


def test_someone_in_melee_with_them_knows_that_they_are_there(gm, game):
    table = ambush(game)
    table.fight = table.fight.replace(pairs=(table.pair("Ada", "Bram").replace(engaged=True),))
    gm.stage(table)
    assert not gm.find("Target unaware").isChecked()


def test_a_step_that_was_stored_without_it_is_reopened_without_it(gm, game):
    gm.stage(ambush(game))
    gm.session.edit_draft(lambda draft: draft.rerun(command=draft.command.replace(options={"target": "Ada"})))
    gm.finish_draft()
    gm.press("Ctrl+Z")
    assert not gm.find("Target unaware").isChecked()


def test_reveal_on_the_line_means_the_attacker_and_not_their_target(gm, game):
    gm.stage(ambush(game)).say("reveal")
    assert not gm["Bram"].hidden
