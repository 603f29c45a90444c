"""Odds and forecasts in words, for the window and the command line alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.state.words import counted, listed, signed

if TYPE_CHECKING:
    from tracker.forecast.forecast import Forecast
    from tracker.forecast.odds import Odds
    from tracker.forecast.playing import Ending
    from tracker.forecast.results import Result, Risk
    from tracker.forecast.what_if import Comparison

ENDINGS = {"party": "The party wins", "foes": "The foes win", "nobody": "Nobody stands", "stalemate": "Stalemate"}
_VERDICTS = (
    (0.9, "The party should win"),
    (0.6, "The party has the edge"),
    (0.4, "The party has an even fight"),
    (0.1, "The party will probably lose"),
    (0, "The party has almost no chance"),
)
TARGETS = (
    "Everyone attacks a foe in melee with them, else their last target, else one of the nearest. Where no distance is "
    "known, the foe is within reach. Each uses the weapon, kind of attack, taught spell or action of their own that "
    "did best in trial bouts, and heals a friend with a third of their health left. Someone who is better in melee "
    "shoots while the foe comes to them. A caster lets a better fighter go into melee first. "
    "A blast or a cone catches those whom the ground puts in it, or else the "
    "target’s whole melee, or else one comrade beside them, and nobody aims one where it would catch a friend. Nobody "
    "takes cover, and only fear and morale make anyone flee."
)


def percent(share: float) -> str:
    """Never rounds the possible to nothing, or the likely to certain."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 - 1e-5 else f"{share:.0%}"


def _wounds_without_hitting(odds: Odds) -> bool:
    return odds.wound is not None and odds.hit is not None and odds.wound > odds.hit


def odds_line(odds: Odds) -> str:
    """Where nothing can stop a hit once it is made, the chance of getting past the defence is not said again."""
    chances = (
        (odds.hit, "to hit"),
        (None if odds.past_defence == odds.hit else odds.past_defence, "past defence"),
        (odds.wound, "to wound (a miss can)" if _wounds_without_hitting(odds) else "to wound"),
        (odds.down, "to drop"),
    )
    figures = [f"{percent(share)} {what}" for share, what in chances if share is not None]
    figures += [f"{odds.damage:.1f} damage"] if odds.damage else []
    return ("≈ " if odds.samples and figures else "") + " · ".join(figures)


def odds_note(odds: Odds) -> str:
    how = f"Approximate, from {odds.samples:,} trials." if odds.samples else "Exact."
    note = f"{how} Each chance counts from before the first roll, and the damage is an average that includes misses."
    return note + (f"\nThe rest need {listed(odds.lacking[:4])}." if odds.lacking else "")


def share_line(result: Result, ending: Ending) -> str:
    points = 100 * result.margin(ending)
    return f"{percent(result.endings[ending])} ± {points:.{1 if points < 1 else 0}f}"


def sentence(result: Result) -> str:
    """The result in words, ahead of the charts."""
    wins = result.endings["party"]
    verdict = next(words for least, words in _VERDICTS if wins >= least)
    loss = f"Someone dies in {percent(result.loses_someone)}."
    if result.or_spends_fate > result.loses_someone:
        loss = f"Someone dies, or lives only by Fate, in {percent(result.or_spends_fate)}."
    return f"{verdict}: it wins {percent(wins)} of the time. {loss}"


def difference_line(comparison: Comparison) -> str:
    points, margin = round(100 * comparison.difference), max(round(100 * comparison.margin), 1)
    before, after = (percent(each.endings["party"]) for each in (comparison.as_it_is, comparison.what_if))
    if not comparison.margin:
        return f"The change makes no difference: the party still wins {before} of the time."
    figures = f"the party wins {after} in place of {before} ({signed(points)} ± {margin} points)"
    if abs(comparison.difference) <= comparison.margin:
        return f"The change makes no clear difference: {figures}."
    return f"The change {'helps' if comparison.difference > 0 else 'hurts'}: {figures}."


def uses_line(risk: Risk) -> str:
    """What the forecast makes of a fighter's spells, actions and abilities. Empty if there is nothing to say."""
    found = risk.findings
    casts_instead = any(each.aim == "foe" and not (each.gives or each.outdone_by) for each in found.preferred)
    favoured = [f"{each.words} ({each.weapon})" for each in found.manners[:1] if each.words and not casts_instead]
    used = (
        f"{each.name} (second to {listed(each.outdone_by)})" if each.outdone_by else each.name
        for each in found.preferred
    )
    parts = (
        ("Favours", tuple(favoured)),
        ("Uses", tuple(dict.fromkeys(used))),
        ("No better than a weapon:", found.passed_over),
        ("Cannot use", found.unusable),
    )
    return " ".join(f"{words} {listed(names)}." for words, names in parts if names)


def length_line(forecast: Forecast, result: Result) -> str:
    short, usual, long = (result.length(share) for share in (0.1, 0.5, 0.9))
    spread = f"; 8 in 10 take {short} to {long}" if short != long else ""
    return f"About {counted(usual, forecast.game.clock.unit)}{spread}."


def limit_line(forecast: Forecast) -> str:
    return f"A fight still undecided after {counted(forecast.tactics.limit, forecast.game.clock.unit)} is a stalemate."


def warnings(forecast: Forecast, result: Result | None) -> list[str]:
    lines = ["Range was not counted where no distance between the sides was given."] if forecast.range_unknown else []
    if result:
        lines += [
            f"{forecast.fight.name_of(gap.who)}’s sheet lacks {gap.field.label}, "
            f"so a step was skipped in {percent(runs / result.runs)} of the runs."
            for gap, runs in result.gaps
        ]
        if result.endings["stalemate"]:
            lines.append(limit_line(forecast))
    return lines
