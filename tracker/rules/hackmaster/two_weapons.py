"""Attacking with a weapon in each hand, where each weapon has a count of its own.

The fighter's next second is the sooner of the two blows. The other is kept as a lag behind it, so that whatever
moves the fighter in the count moves both.
"""

from math import ceil

from tracker.engine.rolls.sums import Part, Sum
from tracker.rules.hackmaster.abilities import numbers
from tracker.rules.hackmaster.character import weapons
from tracker.rules.hackmaster.character.sheet import Fight, Fighter, Hands, Scene
from tracker.rules.hackmaster.character.weapons import Held

SLOWER = Part("Two weapons", 2)


def after_blow(fight: Fight, held: Held, again: Sum) -> tuple[Sum, Hands]:
    """The wait for the next blow of either hand, given the wait until this weapon can strike again."""
    who, is_second = held.owner, held.weapon.grip == "second, attacking"
    before, main = who.sheet.hands, weapons.main_hand(who) if is_second else held
    assert main
    if before and before.lag is not None:
        other = Sum((Part("Other weapon’s count", before.lag),))
    else:
        speed = numbers.speed(fight, held)
        half = Part("Half the speed", ceil(speed.total / 2)) if speed.known else speed.parts[0]
        other = Sum((Part("Other weapon", 2), half))
    other_is_next = other.total <= again.total if is_second else other.total < again.total  # the main hand leads a tie
    hands = Hands(
        main=main.id,
        second_next=other_is_next != is_second,
        lag=abs(again.total - other.total),
        others_on=before.others_on if before else None,
    )
    return other if other_is_next else again, hands


def passed_over(fight: Fight, who: Fighter) -> tuple[int, Hands] | None:
    """As `after_blow`, for all of this second's blows. None without two weapons whose speeds are known."""
    wait = 0
    while not wait:
        held = weapons.usual(who, weapons.is_melee)
        if not (held and weapons.alternates(held) and (speed := numbers.speed(fight, held)).known):
            return None
        seconds, hands = after_blow(fight, held, speed.plus(SLOWER))
        wait, who = seconds.total, who.replace(sheet=who.sheet.replace(hands=hands))
    return wait, hands


def restart(scene: Scene, who: Fighter) -> None:
    """The main hand strikes next, and the second follows as it does in a new melee."""
    if hands := scene.now(who).sheet.hands:
        scene.change_sheet(who, hands=Hands(main=hands.main))
