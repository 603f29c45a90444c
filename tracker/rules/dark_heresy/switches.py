"""Where the table's rules differ from the book's."""

from tracker.engine.game import Switch

CAP = "modifier-cap"
FREE_MOVE = "free-move"
RUNNING_TARGET = "running-target"
FIRE_MODES = "fire-modes"
BURNING = "burning"
BURN_TIME = "burn-time"
FIRE_HELPERS = "fire-helpers"
FLAT_FATIGUE = "flat-fatigue"
COVER_SHAPES = "cover-shapes"
UNARMED = "unarmed"

SWITCHES = (
    Switch(CAP, "Modifiers add up to at most ±30.", "Modifiers add up to at most ±60."),
    Switch(
        FREE_MOVE,
        "A fighter who has not been in melee this round may open their turn with a free half move.",
        "Every half move costs a half action.",
    ),
    Switch(
        RUNNING_TARGET,
        "Shots at a runner lose their range bonus and take no penalty.",
        "Shots at a runner are at −20.",
    ),
    Switch(
        FIRE_MODES,
        "Single shots are at +0, semi-auto at −10 and full auto at −20.",
        "Single shots are at +10, semi-auto at +0 and full auto at −10.",
    ),
    Switch(
        BURNING,
        "A burning fighter who puts the fire out takes no harm that turn; Willpower gives +20 or a normal turn.",
        "A burning fighter is hurt every turn, needs Willpower to act, and puts the fire out at −20.",
    ),
    Switch(BURN_TIME, "Fire dies down after a round for each 5 raw damage that lit it.", "Fire burns until put out."),
    Switch(FIRE_HELPERS, "Each helper gives +30 to put out a fire, up to +50.", "Help with a fire is the GM’s call."),
    Switch(
        FLAT_FATIGUE,
        "Any fatigue is a flat −10 on tests.",
        "Fatigue halves each characteristic whose bonus is below it.",
    ),
    Switch(
        COVER_SHAPES,
        "Low and high cover hide set parts of the body, read from the hit’s location number.",
        "The GM says whether each hit strikes the cover.",
    ),
    Switch(UNARMED, "Bare hands do 1d5−2 plus Strength bonus.", "Bare hands do 1d5−3 plus Strength bonus."),
)
