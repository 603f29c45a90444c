"""What a character takes into the next fight."""

from collections.abc import Collection

from tracker.engine.ruleset.carry_over import BREAKAGES, FATIGUE, WOUNDS, CarryOver, Lasting
from tracker.rules.hackmaster.character.sheet import LABELS, OF_ONE_FIGHT, Fighter, Sheet
from tracker.rules.hackmaster.magic import figures


class BetweenFights(CarryOver[Sheet]):
    kept = (
        *("kind", "size", "level", "con", "initiative", "initiative_die"),
        *("defence", "shield_part", "dex_defence", "dr", "natural_dr", "shield"),
        *("top", "top_unread", "save", "knock_back", "first_aid", "luck_spent"),
        *("strength", "unarmed_attack", "unarmed_damage", "weapons", "routine"),
        *("physical", "mental", "dodge", "morale", "charisma", "will_factor", "spell_points", "paces"),
    )
    lasting = {
        WOUNDS: Lasting(("wounds", "tended")),
        FATIGUE: Lasting(("spells_cast",)),
        BREAKAGES: Lasting(("shield_broken",), label="shield broken"),
    }
    bookkeeping = ("wounds", "tended")
    reset = OF_ONE_FIGHT
    labels = LABELS
    resting_alone = {"side": False}

    def needs_rest(self, fighter: Fighter) -> bool:
        return super().needs_rest(fighter) or figures.refreshed(fighter).pools != fighter.pools

    def recovered(self, rested: Fighter, before: Fighter, carry: Collection[str]) -> Fighter:
        """Borrowed hit points go, and nobody gets up while their own are at nought or below."""
        rested = rested if FATIGUE in carry else figures.refreshed(rested)
        if WOUNDS in carry:
            rested = rested.replace(damage=rested.damage + before.sheet.borrowed)
        return rested.replace(status="down") if rested.health is not None and rested.health <= 0 else rested
