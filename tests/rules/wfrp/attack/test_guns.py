import pytest

from tests.rules.wfrp.setting import GUN, RIFLE, SWORD, ammo, armed, duel, halves, marks, sheet, strike
from tracker.rules.wfrp.character import profile

AUTO = armed(RIFLE, mode="full")


def setting(table, **options):
    return table.act("Ada", "Change Setting", **options)


def test_suppressive_fire_on_everyone_in_the_area():
    """WF-12, WF-67; example 14."""
    table = duel(AUTO)
    table.add("B", sheet(), initiative=2, health=12)
    table.add("C", sheet(), side="party", initiative=1, health=12)
    dice = {"pinning": [10, 11, 64], "attack": 7, "victim": [3, 1], "location": 12, "damage": [6, 2]}
    step = table.act("Ada", "Suppressive Fire", dice, caught=["Bo", "B", "C"])
    assert (step.needs(), step.needs("pinning"), ammo(table), step.calls) == (20, 10, 24, ())
    assert step.text.endswith("Pinned: B and C. C is hit in the body: 7 damage. Bo is hit in the head: 3 damage.")
    assert setting(table).calls[0] == "Ada has no actions left"
    table.edit("Ada", "sheet.talents", ["Quick Draw"])
    assert setting(table).calls == ("Suppressive fire keeps the gun on full auto until the next turn",)


def test_the_area_is_those_in_view_and_friends_fighting_them():
    """WF-12, WF-63."""
    table = duel(AUTO)
    table.add("Far", sheet(), initiative=2)
    table.add("Pal", sheet(), side="party", initiative=1)
    table.act("Ada", "Change Facing", sees=["Bo"])
    table.act("Pal", "Engagement", **{"with": ["Bo"]})
    step = table.act("Ada", "Suppressive Fire", {"attack": 90, "pinning": [99, 99]})
    assert step.text == "Ada lays down fire on Bo and Pal. Pinned: Bo and Pal."  # WF-68: those in melee test too
    table.next(2)
    assert (table["Bo"].has("Pinned"), table.due("Bo")) == (True, ["Recover from pinning"])


@pytest.mark.parametrize(
    ("kit", "on", "calls"),
    [
        (AUTO, True, ()),
        (GUN, True, ("The Rifle is set to single shot",)),
        (AUTO, False, ("Suppressive fire is switched off",)),
    ],
)
def test_when_suppression_is_allowed(kit, on, calls):
    """WF-12."""
    assert duel(kit, suppression=on).act("Ada", "Suppressive Fire").calls == calls


@pytest.mark.parametrize(("fired_on", "needs"), [(True, 30), (False, 60)])
def test_pinned(fired_on, needs):
    """WF-68; example 16."""
    table = duel(GUN, GUN)
    table.give("Bo", "Pinned")
    if fired_on:
        strike(table, attack=90)
    table.next()
    assert (halves(table, "Bo"), table.act("Bo", "Standard Attack", {"attack": 25}).needs()) == (1, 20)
    assert table.act("Bo", "Run").calls == ("Bo is pinned, with one half action a turn",)
    table.next()
    assert table.due("Bo") == ["Recover from pinning"]
    assert (table.act("Bo", "Pinned", {"pinning": 55}).needs("pinning"), table["Bo"].has("Pinned")) == (needs, fired_on)


def test_melee_frees_the_pinned():
    """WF-68."""
    table = duel()
    table.give("Bo", "Pinned")
    strike(table, "Charge", attack=90)
    assert table.conditions("Bo") == {}


def test_a_move_earns_one_change_of_mode():
    """WF-20."""
    table = duel(GUN)
    table.act("Ada", "Move")
    setting(table)
    assert (halves(table), "Semi-auto" in marks(table, "Ada")) == (1, True)
    setting(table)
    assert (halves(table), "Full auto" in marks(table, "Ada")) == (0, True)
    assert table.act("Ada", "Move").calls == ()


def test_a_gun_fires_in_the_mode_it_is_set_to():
    """WF-20."""
    assert strike(duel(GUN), "Semi-Auto", attack=90).calls == ("The Rifle is set to single shot",)
    assert strike(duel(AUTO), attack=90).calls == ("The Rifle is set to full auto",)


def test_with_no_fire_modes():
    """WF-20 switched off."""
    table = duel(AUTO, fire_modes=False)
    assert "Full auto" not in marks(table, "Ada")
    assert strike(duel(AUTO, fire_modes=False), attack=90).calls == ()
    assert strike(table, "Full Auto", attack=90).calls == ("Fire modes are switched off",)


@pytest.mark.parametrize(("on", "left"), [(True, [2, 1]), (False, [1, 0])])
def test_a_talent_changes_the_setting_once_a_turn(on, left):
    """WF-30, WF-76."""
    table, seen = duel(GUN | {"talents": ["Quick Draw", "Rapid Reload"]}, change_setting=on), []
    for _ in range(2):
        setting(table)
        seen.append(halves(table))
    assert seen == left


def test_the_talent_serves_one_purpose_a_turn():
    """WF-30, WF-76, WF-57."""
    for actions in (("Change Setting", "Ready"), ("Ready", "Change Setting")):
        table = duel(GUN | {"talents": ["Quick Draw"]})
        table.act("Ada", actions[0])
        assert halves(table) == 2
        table.act("Ada", actions[1])
        assert halves(table) == 1
    table = duel(armed(RIFLE, ammo=0) | {"talents": ["Rapid Reload"]})
    setting(table)
    table.act("Ada", "Reload")
    assert (halves(table), ammo(table)) == (0, 30)


def test_ready_draws_one_weapon_and_stows_another():
    """WF-22."""
    kit = {"weapons": [RIFLE, SWORD | {"hand": "stowed"}]}
    assert strike(duel(kit), attack=90, options={"weapon": "Sword"}).calls == ("The Sword is stowed: Ready it first",)
    table = duel(kit)
    assert table.act("Ada", "Ready").text == "Ada stows the Rifle and readies the Sword."
    assert ([each.hand for each in table["Ada"].sheet.weapons], halves(table)) == (["stowed", "main"], 1)


@pytest.mark.parametrize(("talents", "left"), [([], 0), ([{"name": "Quick Draw"}], 1)])
def test_attacking_with_a_stowed_weapon_costs_a_ready_too(talents, left):
    """WF-22, WF-24, WF-57."""
    table = duel({"weapons": [RIFLE, SWORD | {"hand": "stowed"}]})
    table.edit("Ada", "own_sheet", True)
    table.edit("Ada", "abilities", talents)
    strike(table, attack=90, options={"weapon": "Sword"})
    assert halves(table) == left


def test_a_swapped_roll_keeps_both_digits():
    """WF-43."""
    step = strike(duel(), attack=30, damage=4)
    assert "Location 03: head." in step.done.questions[0].text


@pytest.mark.parametrize("begun", [False, True])
def test_a_reload_is_not_pressed_on_someone_in_melee(begun):
    table = duel({"weapons": [RIFLE | {"ammo": 0, "reload": 4}]})
    if begun:
        table.act("Ada", "Reload")

    def pressed():
        return any(mark.pressing for mark in table.game.display.row(table.fight, table["Ada"]).marks)

    assert pressed()
    table.do("next")
    table.act("Bo", "Standard Attack", {"attack": 90}, target="Ada")
    assert not pressed()


@pytest.mark.parametrize(("side", "shown"), [("foes", False), ("party", True)])
def test_a_foe_with_only_a_name_brings_no_burst_buttons(side, shown):
    table = duel()
    table.do("add", name="Cultist", side=side, initiative=1)
    burst = next(each for each in table.game.actions if each.id == "Full Auto")
    assert burst.is_common(table.fight, table["Ada"]) == shown


def test_a_reload_spans_turns_with_its_progress_on_the_row():
    """WF-27, WF-56."""
    table = duel({"weapons": [{"like": "pistol"}]})
    strike(table, attack=90)
    table.act("Ada", "Reload")
    assert "Reloading the Pistol 1/4" in marks(table, "Ada")
    for left, loaded in ((0, 0), (1, 1)):
        table.next(2)
        table.act("Ada", "Reload")
        assert (halves(table), ammo(table)) == (left, loaded)


def test_another_action_abandons_a_reload():
    """WF-27."""
    table = duel(armed(RIFLE, ammo=0, reload=4))
    table.act("Ada", "Reload")
    table.next(2)
    assert "That abandons reloading the Rifle." in table.act("Ada", "Aim").text
    assert table["Ada"].sheet.task is None


@pytest.mark.parametrize(
    ("like", "talents", "time"),
    [
        ("firearm", ["Rapid Reload"], 3),
        ("firearm", ["Rapid Reload", "Master Gunner"], 2),
        ("crossbow", ["Master Gunner"], 2),
    ],
)
def test_talents_shorten_a_reload(like, talents, time):
    """WF-57."""
    table = duel({"weapons": [{"like": like}], "talents": talents})
    strike(table, attack=90)
    table.act("Ada", "Reload")
    assert table["Ada"].sheet.task.of == time


@pytest.mark.parametrize(
    ("quality", "roll", "state", "lost"),
    [
        ("Unreliable", 95, "29/30", 0),
        ("Unreliable", 96, "jammed", 0),
        ("Unreliable", 99, "jammed", 0),
        ("Unreliable", 100, "broken", 6),
        ("Experimental", 98, "jammed", 0),
        ("Experimental", 99, "broken", 9),
    ],
)
def test_temperamental_guns(quality, roll, state, lost):
    """WF-54."""
    table = duel(armed(RIFLE, quality))
    strike(table, attack=roll, **({"damage": 5} if lost else {}))
    assert (table["Ada"].sheet.weapons[0].state, table["Ada"].damage) == (state, lost)


def test_a_fortune_reroll_takes_the_jam_with_it():
    """WF-53, WF-80."""
    table = duel(armed(RIFLE, "Unreliable", kind="pistol") | {"FP": 2})
    step = strike(table, choices={"attack-fortune": "reroll"}, attack=[97, 22], damage=4)
    assert ("right arm" in step.text, table["Ada"].sheet.weapons[0].state, profile.fortune_left(table["Ada"])) == (
        True,
        "29/30",
        1,
    )


def test_shrapnel_needs_no_roll_to_hit():
    """WF-54."""
    table = duel(armed(RIFLE, "Shrapnel"))
    table.add("Cy", sheet(), initiative=1, health=12)
    step = strike(table, shrapnel=[30, 31], location=60, damage=5, options={"others": ["Cy"]})
    assert (step.asked("attack"), table["Bo"].damage, table["Cy"].damage) == ([], 0, 6)
