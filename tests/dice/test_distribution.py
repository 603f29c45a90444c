"""Exact distributions, against icepool."""

from collections import Counter

import icepool
import pytest

from tracker.dice import parse, total_of
from tracker.dice.distribution import distribution, faces_for, hands, mean


def penetrating(sides, onward=None):
    onward = onward or sides
    further = (icepool.d(onward) - 1).explode([onward - 1], depth=22)
    return icepool.d(sides).map({sides: sides + further})


THEIRS = {
    "1d100": icepool.d100,
    "1d10+3": icepool.d10 + 3,
    "2d10": 2 @ icepool.d10,
    "1d5-2": icepool.d(5) - 2,
    "3d": 3 @ icepool.d6,
    "6d-1": 6 @ icepool.d6 - 1,
    "d20p": penetrating(20, 6),
    "d100p": penetrating(100, 20),
    "2d8p+2": 2 @ penetrating(8) + 2,
    "d4p+d6p-1": penetrating(4) + penetrating(6) - 1,
    "d6+d3p": icepool.d6 + penetrating(3),
}


@pytest.mark.parametrize("notation", THEIRS)
def test_each_games_dice_agree_with_icepool(notation):
    ours, theirs = distribution(parse(notation)), THEIRS[notation]
    assert dict(ours.items()) == pytest.approx({t: float(theirs.probability(t)) for t, _ in ours.items()}, abs=1e-8)
    assert sum(ours.chances) == pytest.approx(1, abs=1e-8)
    assert (ours.mean, mean(parse(notation))) == pytest.approx([float(theirs.mean())] * 2, abs=1e-6)
    assert ours.at_most(10) == pytest.approx(float(theirs.probability("<=", 10)))


def test_an_opposed_roll_of_penetrating_d20s():
    """HM-01: a d20p goes on with a d6."""
    ours = distribution(parse("d20p+3")).exceeds(distribution(parse("d20p-2")))
    assert ours == pytest.approx(0.6939286, abs=5e-8)
    assert ours == pytest.approx(float((THEIRS["d20p"] + 3 > THEIRS["d20p"] - 2).probability(True)))


@pytest.mark.parametrize("notation", ["2d10", "3d", "d20p", "d6+d3p"])
def test_hands_add_up_to_the_same_totals(notation):
    totals = Counter()
    for faces, chance in hands(parse(notation), 1000):
        totals[total_of(faces)] += chance
    assert totals == pytest.approx({t: float(THEIRS[notation].probability(t)) for t in totals}, abs=1e-8)
    assert sum(totals.values()) == pytest.approx(1, abs=1e-8)


def test_like_dice_in_any_order_are_one_hand_and_too_many_are_not_listed():
    assert len(hands(parse("2d10"), 55)) == 55
    assert hands(parse("2d10"), 54) is None


def test_faces_can_be_found_for_every_total():
    dice = parse("2d6+d4+1")
    assert [total_of(faces_for(dice, total)) + 1 for total in range(4, 18)] == list(range(4, 18))
    assert faces_for(dice, 17) == ((6,), (6,), (4,))
