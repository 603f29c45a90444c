import pytest

from tests.engine.test_random_play import SEEDS, play
from tests.games import GAMES
from tracker import rules
from tracker.model.desk import Desk
from tracker.model.rows import RowMaker
from tracker.storage import samples
from tracker.storage.fight_file import FightFile


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_kept_rows_are_the_rows_that_would_be_worked_out_afresh(tmp_path, game_id, seed):
    game = rules.game(game_id)
    with FightFile.create(tmp_path / "a.fight", samples.sample_fight(game, seed)) as file:
        desk = Desk(file)
        maker = RowMaker(desk)
        for _, command, done in play(game, file.fight, seed, 400):
            file.fight = done.fight
            assert maker.rows() == RowMaker(desk).rows(), command
