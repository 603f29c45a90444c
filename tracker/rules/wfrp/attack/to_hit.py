"""One attack as it was declared, and the modifiers on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Part
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.inputs import known_distance, run_up
from tracker.rules.d100 import grapple, melee
from tracker.rules.d100.body import Place
from tracker.rules.wfrp.attack import cover, weapons
from tracker.rules.wfrp.attack.measuring import SCALE
from tracker.rules.wfrp.character import mounts, names, profile, states, switches
from tracker.rules.wfrp.character.sheet import ActionContext, Fight, Fighter, FireMode, Held
from tracker.rules.wfrp.rolls import checks
from tracker.rules.wfrp.rolls.checks import Check

_NEAR = 30  # yards, which is as far as Night Vision sees


@dataclass(slots=True)
class Attack:
    held: Held
    target: Fighter
    manner: Part | None = None  # the action's own modifier
    standard: bool = False  # only a Standard Attack gains from an Aim or a Feint
    mode: FireMode = "single"
    distance: float | None = None
    stale: bool = False
    called: Place | None = None
    stuns: bool = False
    grapples: bool = False
    disarms: bool = False
    unseen: bool = False  # from hiding, so the target is unaware whatever their row says
    others: tuple[Fighter, ...] = ()  # also in a line of shrapnel
    verb: str = ""
    label: str = "Attack"
    told_as: str = ""  # for the recap, where this is not the step's own action

    @property
    def attacker(self) -> Fighter:
        return self.held.owner

    @property
    def melee(self) -> bool:
        return self.held.weapon.kind == "melee"

    @property
    def surprises(self) -> bool:
        return self.unseen or states.is_unaware(self.target)

    @property
    def attempt(self) -> str:
        verb = self.verb or ("strikes at" if self.melee else "shoots at")
        return f"{self.attacker.name} {verb} {self.target.name}"

    @property
    def aimed(self) -> bool:
        return self.standard and self.attacker.has(names.AIMING)

    @property
    def purposes(self) -> tuple[str, ...]:
        """What abilities are told of it, besides its weapon."""
        tags = {
            "aimed": self.aimed,
            "called shot": self.called is not None,
            "grapple": self.grapples,
            "within 30 yd": self.melee or (self.distance or 0) <= _NEAR,
        }
        return (self.label, *([self.manner.id] if self.manner else []), *(tag for tag, holds in tags.items() if holds))


def target_number(fight: Fight, attack: Attack) -> Check:
    attacker = attack.attacker
    parts = [attack.manner] if attack.manner else []
    if attack.aimed:
        sharp = not attack.melee and profile.adds(fight, attacker, "Sharpshooter")
        parts.append(Part("Aim, Sharpshooter", 20) if sharp else Part("Aim", 10))
    parts += [Part("Called shot", -20)] if attack.called else []
    if gloom := attack.target.level(names.IN_DARKNESS):
        parts.append(Part("Darkness", -10 * gloom))
    if attack.melee:
        parts += _exposure(fight, attack) + melee.outnumbering(fight, attacker, attack.target)
    else:
        parts += _shooting(fight, attack)
    return with_weapon(fight, attack.held, attack.target, parts, attack.purposes)


def with_weapon(
    fight: Fight, held: Held, target: Fighter | None, parts: list[Part], purposes: tuple[str, ...] = ()
) -> Check:
    skill = checks.basic("WS" if held.weapon.melee else "BS")
    if held.weapon.untrained:
        skill = skill.replace(rank="untrained")
    situation = Situation(fight, held.owner, target, held, purposes)
    riding = mounts.to_hit(fight, held.owner, held.weapon, target)
    return checks.check("attack", situation, skill, [*parts, *_handling(held), *riding])


def _handling(held: Held) -> list[Part]:
    """The modifiers that come from the attacker and the weapon, whoever the target is."""
    who, weapon = held.owner, held.weapon
    parts = (
        (weapon.hand == "off" and not weapon.has("Balanced"), "Off hand", -20),
        (weapon.craft == "best", "Best weapon", 5),
        (weapon.craft == "poor", "Poor weapon", -5),
        (who.has(names.PRONE), "Prone", -10),
        (not weapon.melee and who.has(names.PINNED), "Pinned", -20),
    )
    return [Part(label, value) for applies, label, value in parts if applies]


def _ran_past(fight: Fight, attack: Attack) -> bool:
    passed = attack.attacker.id in attack.target.sheet.turn.ran_past
    return attack.target.has(names.RUNNING) and (passed or not fight.switches[switches.RUN])


def _exposure(fight: Fight, attack: Attack) -> list[Part]:
    if not ((target := attack.target).conditions or attack.unseen):
        return []
    parts = (
        (attack.surprises, "Unaware target", 30),
        (target.has(names.STUNNED), "Stunned target", 20),
        (grapple.opponent(fight, target) is not None, "Target in a grapple", 20),
        (target.has(names.SNARED), "Snared target", 20),
        (target.has(names.PRONE), "Prone target", 10),
        (_ran_past(fight, attack), "Running target", 20),
        (target.has(names.DEFENSIVE_STANCE), "Defensive Stance", -20),
    )
    return [Part(label, value) for applies, label, value in parts if applies]


def _shooting(fight: Fight, attack: Attack) -> Iterator[Part]:
    target = attack.target
    yield from _range(attack)
    yield from cover.to_hit(fight, attack.attacker, target)
    yield from melee.into_melee(fight, attack.attacker, target, fight.engaged_with(target.id))
    if _ran_past(fight, attack):
        yield Part("Running target", -20)
    if target.sheet.holds("Shield") and not attack.surprises:
        yield Part("Shield", -10)


def _range(attack: Attack) -> Iterator[Part]:
    held, distance, stale = attack.held, attack.distance, melee.STALE if attack.stale else ""
    short, long = held.weapon.short, held.weapon.long
    if distance is None or distance <= (short or 1):
        return
    if short is None:
        yield Part("Range", None, missing=held.missing("short", "short range in yards"))
    elif long is None:
        yield Part("Range", None, missing=held.missing("long", "long range in yards"))
    else:
        yield Part(f"Long range{stale}", -20) if distance <= long else Part(f"Extreme range{stale}", -30)


def out_of_range(context: ActionContext, held: Held, standard: bool) -> str | None:
    distance, long = context.distance(), held.weapon.long
    if distance is None or long is None or distance <= long:
        return None
    if distance > 2 * long:
        return f"The {held.id} reaches {2 * long} yd at most"
    return None if standard and context.actor.has(names.AIMING) else f"Past {long} yd it takes an aimed Standard Attack"


@lru_cache(maxsize=256)
def _band_ends(short: int | None, long: int | None) -> tuple[Pick, ...]:
    bands = ((short, "short"), (long, "long"), (long and 2 * long, "extreme"))
    return tuple(Pick(str(yards), name) for yards, name in bands if yards)


def _distances(context: ActionContext) -> tuple[Pick, ...]:
    held = weapons.chosen(context)
    return _band_ends(held.weapon.short, held.weapon.long) if held else ()


def _takes_range(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and not held.weapon.melee


# Never required: with no distance there is no range modifier.
distance_input = Input("distance", "Distance", "distance", known_distance, _distances, note="yd", shown=_takes_range)

run_up_input = Input("distance", "Distance", "distance", partial(run_up, gap=SCALE.cell), note="yd")
