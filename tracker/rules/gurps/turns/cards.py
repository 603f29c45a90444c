"""The maneuver cards: what each allows for attack, defence and movement."""

from typing import NamedTuple

from tracker.rules.gurps.character import names

_FIGHT, OTHER = "Fight", "Other"


class Card(NamedTuple):
    group: str
    key: str
    help: str
    attack: str = "None."
    defence: str = "Any."
    movement: str = "One step."

    @property
    def lines(self) -> tuple[tuple[str, str], ...]:
        return ("Attack", self.attack), ("Defence", self.defence), ("Move", self.movement)


CARDS = {
    names.ATTACK: Card(_FIGHT, "B", "Strike or shoot with a ready weapon.", "One blow or one shot."),
    names.ALL_OUT_ATTACK: Card(
        _FIGHT,
        "U",
        "Give up every defence for a surer, doubled, feinted or harder attack, or to spray an area.",
        "Surer, twice, after a feint, harder, or a spray.",
        "None.",
        "Half, forward.",
    ),
    names.MOVE_AND_ATTACK: Card(
        _FIGHT,
        "J",
        "Attack on the run, badly.",
        "Melee −4, at most 9. Ranged −2, or Bulk.",
        "No parry or retreat.",
        "Full.",
    ),
    names.FEINT: Card(
        _FIGHT, "F", "Win a contest of skill to lower one foe’s defence next turn.", "None; it sets up the next."
    ),
    names.AIM: Card(
        OTHER,
        "L",
        "Line up a shot at one target.",
        "Later: Acc, +1 a further turn (to +2).",
        "Any, but spoils the aim.",
    ),
    names.EVALUATE: Card(
        _FIGHT,
        "V",
        "Study one foe in sight, no further off than one Move and Attack.",
        "Next turn, +1 in melee for each turn spent, up to +3.",
    ),
    names.ALL_OUT_DEFENSE: Card(
        OTHER,
        "Shift+D",
        "Spend the turn on not being hit.",
        defence="+2 to one kind, or a second try.",
        movement="One step; half with Dodge +2.",
    ),
    names.WAIT: Card(
        OTHER,
        "W",
        "Name a trigger. When it happens, click the Wait on the row.",
        "On the trigger: attack, feint or ready.",
        "Any, but then no All-Out Attack.",
        "None yet.",
    ),
    names.READY: Card(OTHER, "Q", "Draw, pick up, reload, shift grip, beat out flames or do some other physical task."),
    names.MOVE: Card(OTHER, "Shift+M", "Run.", movement="Full; a fifth more from the second turn running."),
    names.CONCENTRATE: Card(
        OTHER,
        "Shift+C",
        "Work at one mental task. If something distracts them, click it on the row.",
        defence="Any, then Will −3 or start again.",
    ),
    names.CHANGE_POSTURE: Card(
        OTHER, "P", "Stand, kneel, sit, crawl or lie down. Getting up from prone takes two.", movement="None."
    ),
    names.DO_NOTHING: Card(OTHER, "Z", "Let the second go by.", defence="Any; −4 if stunned.", movement="None."),
}
