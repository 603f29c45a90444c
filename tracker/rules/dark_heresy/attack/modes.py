"""The ways to attack, and one attack as it was declared."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tracker.rules.d100.body import Place
from tracker.rules.dark_heresy.character.sheet import Fighter, Held

STUN, TAKEDOWN, KNOCK_DOWN, GRAPPLE, CALLED_SHOT = "Stun", "Takedown", "Knock Down", "Grapple", "Called Shot"
LETHAL, NON_LETHAL = "lethal", "non-lethal"


class Mode(NamedTuple):
    label: str
    modifier: int
    burst: Literal["semi", "full"] | None = None  # how its hits are counted
    house_modifier: int | None = None  # replaces `modifier` when the fire-modes switch is on

    def hits(self, degrees: int) -> int:
        """The hits that the degrees of success earn, before the rate of fire or the wielder's skill limits them."""
        if self.burst == "semi":
            return 1 + (degrees - 1) // 2
        return degrees if self.burst == "full" else 1


STANDARD = Mode("Standard", 10)
SINGLE = Mode("Single shot", 10, house_modifier=0)
SEMI_AUTO = Mode("Semi-auto", 0, "semi", house_modifier=-10)
FULL_AUTO = Mode("Full auto", -10, "full", house_modifier=-20)
SWIFT = Mode("Swift", 0, "semi")
LIGHTNING = Mode("Lightning", -10, "full")
CHARGE = Mode("Charge", 20)
ALL_OUT = Mode("All Out", 30)
FIRE_MODES = {"single": SINGLE, "semi": SEMI_AUTO, "full": FULL_AUTO}


@dataclass(slots=True)
class Attack:
    attacker: Fighter
    held: Held
    target: Fighter
    mode: Mode
    melee: bool
    distance: float | None = None
    stale: bool = False  # someone has moved since the distance was given
    special: str = ""
    keeps_charge: bool = True  # a special attack on a Charge may lose the +20
    called: Place | None = None
    sneak: str = ""
    unseen: bool = False  # a sneak attack or one from hiding, so the target is unaware whatever their row says
    others: tuple[Fighter, ...] = ()  # also in the blast or the cone
    counter: bool = False
    paired: bool = False  # one of two attacks, with a weapon in each hand
    told_as: str = ""  # the recap's name for it, where that is not the step's own action

    @property
    def verb(self) -> str:
        if self.mode is CHARGE:
            return "charges"
        return "strikes" if self.melee else "shoots" if self.held.weapon.gun else "throws"

    @property
    def attempt(self) -> str:
        """The start of the log's sentence, such as "Ada shoots at Bo"."""
        if self.mode is CHARGE:
            return f"{self.attacker.name} charges {self.target.name}"
        verb = self.verb
        thrown = f" the {self.held.id}" if verb == "throws" else ""
        return f"{self.attacker.name} {verb}{thrown} at {self.target.name}"
