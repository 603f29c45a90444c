"""An initiative roll for someone whose sheet lacks what is added to it."""

from tracker.engine.rolls.questions import Roll
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.scene import Scene
from tracker.engine.state.words import plain, signed


def with_average(scene: Scene, rolled: Roll, missing: Missing, average: int) -> int:
    """The total, with an average fighter's bonus in place of theirs. A called total holds their own already.

    The die alone would put them behind everyone whose number counts. A name is enough to join a fight, so the GM is
    invited to give the number, and never held up for it.
    """
    if not rolled.faces:
        return rolled.number
    if not scene.fight.fighters[missing.who].own_sheet:
        scene.invites(missing)
    total = rolled.number + average
    rolled.question.value = plain(total)
    rolled.explain(f"{missing.field.label} is not known, so an average {signed(average)} is added.")
    if (told := f"Anyone whose {missing.field.label} is not known counts as average.") not in scene.story:
        scene.say(told)
    return total
