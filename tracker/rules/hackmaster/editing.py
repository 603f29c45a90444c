"""What follows when the GM edits a sheet."""

from tracker.engine.state.words import signed
from tracker.rules.hackmaster.character import armour
from tracker.rules.hackmaster.character.equipment import SHIELDS
from tracker.rules.hackmaster.character.sheet import Fighter, Scene, Sheet
from tracker.rules.hackmaster.harm import wounds


def edited(scene: Scene, who: Fighter, before: Fighter) -> None:
    wounds.recount(scene, who)
    _change_shields(scene, scene.now(who), before.sheet)
    if (slowed := armour.refilled(before.sheet, who.sheet)) != who.sheet.weapons:
        scene.change_sheet(who, weapons=slowed)
        scene.say(f"{who.name}’s armour adds to the weapon’s speed.")


def _change_shields(scene: Scene, who: Fighter, before: Sheet) -> None:
    """Taking up a shield adds its part to the defence bonus, unless the same edit also gave the bonus."""
    sheet = who.sheet
    if sheet.shield == before.shield:
        return
    if sheet.defence is None or sheet.defence != before.defence:
        scene.change_sheet(who, shield_part=None)
        return
    part = shield.defence if (shield := SHIELDS.get(sheet.shield)) else 0
    bonus = sheet.defence - before.from_shield + part
    scene.change_sheet(who, defence=bonus, shield_part=part or None, shield_broken=False)
    scene.say(f"{who.name}’s defence bonus is now {signed(bonus)}.")
