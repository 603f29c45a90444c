"""Being outnumbered, and fighting with two weapons or with two hands."""

import pytest

from tests.rules.hackmaster.setting import SWORD, duel, form, lane, marks, sheet, strike, total, wounds

KNIFE = {"name": "Knife", "attack": 3, "damage": "2d4p", "speed": 7, "reach": 1, "size": "small"}
GANG = ("Bo", "Cy", "Di", "Ed")


def mobbed(**orc):
    """Ana, then four more, close on the Orc."""
    table = duel(orc=orc)
    for name in GANG:
        table.add(name, sheet(), side="party", health=99)
        table.do("initiative", who=name, value=1)
    for name in ("Ana", *GANG):
        table.act(name, "Engage", target="Orc")
    return table


def die(table, who, **options):
    return form(strike(table, 2, 7, who=who, options={"target": "Orc", **options}), "defence")


def test_the_fourth_and_later_to_arrive_meet_a_d12p_in_whatever_order_they_strike():
    """HM-S08."""
    table = mobbed()
    assert [die(table, name) for name in ("Ed", "Ana", "Di", "Cy", "Bo")] == [
        "1d12p",
        "1d20p",
        "1d12p",
        "1d20p",
        "1d20p",
    ]
    assert "Outnumbered" in marks(table, "Orc")


def test_when_one_of_three_falls_only_one_other_takes_their_place():
    """HM-S08."""
    table = mobbed()
    table.do("status", who="Bo", status="down")
    assert [die(table, name) for name in ("Di", "Ed")] == ["1d20p", "1d12p"]


def test_someone_who_has_turned_on_another_foe_is_not_counted():
    table = mobbed()
    table.add("Wolf", sheet(), health=99)
    strike(table, 2, 7, who="Bo", options={"target": "Wolf"})
    assert die(table, "Di") == "1d20p"


@pytest.mark.parametrize(("flank", "rolled"), [("fourth", "1d12p"), ("rear", "1d8p")])
def test_a_flank_passes_the_shield(flank, rolled):
    """HM-S08: +8 less the shield's 6, on a 7, is 9. A block by 4 is no shield hit."""
    table = duel(orc={"shield": "medium", "defence": 8})
    step = strike(table, 2, 7, options={"from": flank})
    assert (form(step, "defence"), total(step, "defence"), "misses" in step.text) == (rolled, 9, True)


def test_the_rear_is_remembered_until_someone_moves_and_frees_a_place_in_front():
    """HM-S08."""
    table = mobbed()
    assert [die(table, "Ana", **{"from": "rear"}), die(table, "Ana"), die(table, "Di")] == ["1d8p", "1d8p", "1d20p"]
    table.act("Ana", "Move")
    assert die(table, "Ana") == "1d12p"


def paired(style="attacking", knife=KNIFE, **ana):
    table = duel({"weapons": [SWORD, knife], **ana})
    table.act("Ana", "Two Weapons", style=style)
    table.act("Orc", "Hold")
    return table


def blows(table, times):
    """The second and the weapon of each of Ana's next blows."""
    struck = []
    for _ in range(times):
        if table["Ana"].initiative > table.fight.time.now:
            table.next()
        step = strike(table, 2, 15)
        assert not step.calls
        struck.append((table.fight.time.now, step.done.entry.events[0].weapon))
    return struck


def test_two_attacking_weapons_each_keep_a_count_two_seconds_slower():
    """HM-S09: the sword every 12 s from 1; the knife every 9 s from 1 + 2 + 5."""
    assert blows(paired(), 7) == [
        *((1, "Sword"), (8, "Knife"), (13, "Sword"), (17, "Knife")),
        *((25, "Sword"), (26, "Knife"), (35, "Knife")),
    ]


def test_both_weapons_can_strike_in_one_second():
    """HM-S09: a knife of speed 3 comes at 8, 13 and 18."""
    table = paired(knife=KNIFE | {"speed": 3})
    assert blows(table, 3)[1:] == [(8, "Knife"), (13, "Sword")]
    assert "Knife now" in marks(table, "Ana")
    assert blows(table, 2) == [(13, "Knife"), (18, "Knife")]


def test_each_of_two_weapons_keeps_its_full_count_against_a_fit_foe():
    """HM-05, HM-S09: the sword from 1 is 8 (5 + 2) or 13 in full. The knife from 8 is 14 (4 + 2) or 17 in full."""
    table = paired()
    table.add("Troll", sheet(), initiative=1, health=99)
    table.do("initiative", who="Troll", value=1)
    strike(table, 2, 7, who="Troll", options={"target": "Ana"})
    table.do("initiative", who="Troll", value=99)
    table.give("Orc", "Trauma", seconds=60)

    def objections():
        before = table.fight
        calls = strike(table, 2, 15, options={"target": "Troll"}).calls
        table.fight = before
        assert strike(table, 2, 7, options={"target": "Orc"}).calls == ()
        return table.fight.time.now, *calls

    assert objections() == (1,)
    table.next()
    assert objections() == (8, "Troll can fight back, so the blow is on 13")
    assert objections() == (8,)  # the knife's first blow was never hastened
    assert (lane(table, "Ana"), marks(table, "Ana")[-1]) == ("Knife · others on 17", "Sword on 15 · others on 20")
    table.next()
    assert objections() == (14, "Troll can fight back, so the blow is on 17")
    table.next()
    assert objections() == (15, "Troll can fight back, so the blow is on 20")


def test_two_weapons_are_not_hastened_against_a_foe_who_will_be_up_by_then():
    """HM-05, HM-S09: half speed would be second 8, and the Orc rises on 7."""
    table = paired()
    table.give("Orc", "Trauma", seconds=6)
    strike(table, 2, 7)
    assert "Sword on 13" in marks(table, "Ana")


@pytest.mark.parametrize("over", [lambda table: table.do("end"), lambda table: table.act("Ana", "Rest")])
def test_the_other_weapons_count_is_not_shown_once_its_time_is_past(over):
    table = paired()
    strike(table, 2, 15)
    over(table)
    assert marks(table, "Ana") == ["vs Orc", "Two weapons"]


def test_a_row_names_the_die_that_a_flank_meets():
    """HM-S08: the smallest die counts, and the helpless roll d8p against everyone."""
    table = mobbed(weapons=[SWORD, KNIFE])

    def tip():
        return next(m.tip for m in table.game.display.row(table.fight, table["Orc"]).marks if m.text == "Outnumbered")

    assert tip().startswith("Defends on d12p against")
    table.act("Orc", "Two Weapons")
    assert tip().startswith("Defends on d10p against")
    table.give("Orc", "Trauma", seconds=30)
    assert tip().startswith("Defends on d8p against")


@pytest.mark.parametrize(("speed", "seconds"), [(7, [8, 13, 17, 25, 26]), (3, [8, 13, 18, 23, 25])])
def test_next_passes_over_the_blows_of_both_counts(speed, seconds):
    table, seen = paired(knife=KNIFE | {"speed": speed}), []
    for _ in seconds:
        table.next()
        seen.append(table.fight.time.now)
    assert seen == seconds


def test_the_second_weapon_does_two_less_and_the_defence_is_a_d10p():
    """HM-S09: 3 + 3 − 2 less DR 3. The defence is 7 + 2, with no −4."""
    table = paired()
    strike(table, 15, 5, [3, 3], options={"weapon": "Knife"})
    step = strike(table, 2, 7, who="Orc")
    assert (wounds(table), form(step, "defence"), total(step, "defence")) == ([1], "1d10p", 9)


def test_being_floored_starts_both_counts_again():
    """HM-41, HM-S09."""
    table = paired()
    blows(table, 1)
    table.do("hit", who="Ana", damage=31)
    table.do("clear", who="Ana", name="Prone")
    assert blows(table, 2) == [(13, "Sword"), (20, "Knife")]


@pytest.mark.parametrize("weapons", [[SWORD, KNIFE | {"grip": "second, defending"}], [SWORD | {"grip": "two hands"}]])
def test_a_second_weapon_or_two_hands_meet_one_blow_between_their_own_with_no_penalty(weapons):
    """HM-S09: 10 + 2, and then −4 as well."""
    table = duel({"weapons": weapons})

    def defence():
        return total(strike(table, 2, 10, who="Orc"), "defence")

    assert [defence(), defence()] == [12, 8]
    strike(table, 2, 15)
    assert (table["Ana"].initiative, defence(), defence()) == (11, 12, 8)


def test_a_two_handed_weapon_leaves_no_hand_for_a_second():
    table = duel({"weapons": [SWORD | {"grip": "two hands"}, KNIFE | {"grip": "second, attacking"}]})
    strike(table, 2, 15)
    assert (table["Ana"].initiative, form(strike(table, 2, 7, who="Orc"), "defence")) == (11, "1d20p")


def test_putting_the_second_weapon_away_ends_it():
    table = paired()
    table.act("Ana", "Two Weapons", style="put away")
    assert blows(table, 2) == [(1, "Sword"), (11, "Sword")]
