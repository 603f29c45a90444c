"""Dark Heresy as the engine sees it."""

from tracker.engine.game import Game
from tracker.engine.rounds import Rounds
from tracker.engine.values import Scalar
from tracker.engine.views import Pips
from tracker.rules.dark_heresy import damage, initiative, layout, shorthand, turn, weapons, wounds
from tracker.rules.dark_heresy.actions import ACTIONS
from tracker.rules.dark_heresy.conditions import CONDITIONS
from tracker.rules.dark_heresy.sheet import Fight, Fighter, Scene, Sheet
from tracker.rules.dark_heresy.switches import SWITCHES


class DarkHeresy(Game[Sheet]):
    id = "dark-heresy"
    title = "Dark Heresy"
    health_word = "Wounds"
    reaction_word = "Reaction"
    luck_word = "Fate"
    hit_example = "14 leg p2"
    stats_example = shorthand.EXAMPLE
    sheet_type = Sheet
    clock = Rounds()
    actions = ACTIONS
    conditions = CONDITIONS
    switches = SWITCHES

    wins_tie = staticmethod(initiative.wins_tie)
    initiative = staticmethod(initiative.roll)
    harm = staticmethod(wounds.lose_wounds)
    heal = staticmethod(wounds.heal)
    hit = staticmethod(damage.hit)
    read_hit = staticmethod(damage.read_hit)
    read_stats = staticmethod(shorthand.read)
    row = staticmethod(layout.row)
    sheet = staticmethod(layout.sheet)
    round_starts = staticmethod(turn.round_starts)

    def edited(self, scene: Scene, fighter: Fighter) -> None:
        if fighter.health is not None and fighter.health < 0:
            # Damage counted while Wounds were unknown turns out to have gone past them.
            wounds.lose_wounds(scene, scene.change(fighter, damage=fighter.max_health), -fighter.health)

    def toggle_reaction(self, scene: Scene, fighter: Fighter) -> None:
        had = fighter.sheet.turn.reactions > 0
        turn.change_turn(scene, fighter, reactions=0 if had else 1)
        scene.say(f"{fighter.name}’s reaction is {'spent' if had else 'back'}.")

    def budget(self, fight: Fight, fighter: Fighter) -> Pips | None:
        return Pips("Half actions left", fighter.sheet.turn.halves, turn.FULL) if turn.on_turn(fight, fighter) else None

    def total_harm(self, fighter: Fighter) -> int:
        return fighter.damage + fighter.sheet.critical

    def changes(self, before: Fighter, after: Fighter) -> list[str]:
        old, new = before.sheet, after.sheet
        what = [f"critical damage {new.critical}"] if new.critical != old.critical else []
        what += [f"Fate {old.fate} → {new.fate}"] if old.fate and new.fate is not None and new.fate != old.fate else []
        for was, now in zip(old.weapons, new.weapons, strict=False):
            if was.name == now.name and weapons.state(was) != weapons.state(now):
                counted = was.ammo is not None and now.ammo is not None and not now.jammed
                what.append(f"{now.name} {f'{was.ammo} → {now.ammo}' if counted else weapons.state(now)}".strip())
        if new.turn.reactions < old.turn.reactions:
            what.append("reaction spent")
        if new.turn.halves < old.turn.halves:
            what.append("one half action left" if new.turn.halves else "no actions left")
        return what

    def figures(self, fighter: Fighter) -> dict[str, Scalar | None]:
        return {"critical": fighter.sheet.critical, "fate": fighter.sheet.fate}
