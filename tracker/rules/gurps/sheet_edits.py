"""What follows an edit to a sheet: HP and bow ranges from ST, a new place in the order, and what lost FP bring."""

from tracker.rules.gurps.character import strength
from tracker.rules.gurps.character.sheet import Fighter, Scene
from tracker.rules.gurps.harm import injury
from tracker.rules.gurps.turns import order


def follow(scene: Scene, fighter: Fighter, before: Fighter) -> None:
    if fighter.max_health is None and (st := fighter.sheet.score("ST")):
        scene.say(f"{fighter.name} has {st} HP, from ST.")
        fighter = scene.change(fighter, max_health=st)
    if fighter.sheet.fp_on_spells > fighter.sheet.fp_lost:
        fighter = scene.change_sheet(fighter, fp_on_spells=fighter.sheet.fp_lost)
    if (fitted := strength.with_bows_fitted(fighter.sheet, before.sheet)) is not fighter.sheet:
        fighter = scene.change_sheet(fighter, weapons=fitted.weapons)
    order.follow_sheet(scene, fighter)
    injury.faint_if_spent(scene, scene.now(fighter))
