"""The initiative list: what each row shows, as a Qt item model."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QStringListModel

from tracker.engine.ruleset.views import Mark, Pips, Tone
from tracker.engine.state import public_names
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.words import plain
from tracker.engine.steps.roster import places
from tracker.model.display.chips import Chip, condition_chip, quiet_badge
from tracker.model.display.lanes import Lane, lane_of
from tracker.model.session.session import FightSession


class Row(NamedTuple):
    ids: tuple[str, ...]  # more than one for a group's row
    name: str
    side: str
    initiative: str
    health: str
    share: float | None  # of health left, if that is known
    chips: tuple[Chip, ...] = ()
    reactions: Pips | None = None
    line: str = ""
    brief: str = ""
    pool: str = ""
    status: str = ""  # empty while they fight
    active: bool = False
    acted: bool = False
    target: bool = False
    group: str | None = None  # set on a group's own row
    unfolded: bool = False
    member: bool = False
    lane: Lane | None = None

    @property
    def spoken(self) -> str:
        """The row in words, for a screen reader."""
        words = [
            self.name,
            "active" if self.active else "",
            self.status,
            f"initiative {self.initiative}",
            self.health,
            self.line,
            f"cannot react: {self.reactions.barred}" if self.reactions and self.reactions.barred else "",
        ]
        return ", ".join(filter(None, [*words, *(chip.text for chip in self.chips)]))


def _taken(damage: int) -> str:
    return plain(-damage) if damage else "–"


def health_text(fighter: Fighter) -> str:
    if fighter.health is None:
        return _taken(fighter.damage)
    return f"{plain(fighter.health)}/{fighter.max_health}"


def health_share(fighter: Fighter) -> float | None:
    return None if fighter.max_health is None else min(max(1 - fighter.damage / fighter.max_health, 0), 1)


def _fighter_row(session: FightSession, fight: Fight, fighter: Fighter, known_as: str) -> Row:
    facts, active = session.game.display.row(fight, fighter), fighter.id in fight.time.active and not fight.ended
    chips = _due_chips(session, owed) if (owed := fight.due_of(fighter.id)) else []
    lane = lane_of(session.game, fight, fighter)
    in_lane = lane.label.split(" · ")[0] if lane else None
    chips += [condition_chip(session.game, fight, fighter, each) for each in fighter.conditions if each.name != in_lane]
    marks = [_mark_chip(session, fighter, mark) for mark in facts.marks]
    chips += marks
    hidden = [Chip("Hidden from players")] if fighter.hidden else []
    chips += hidden
    if not fighter.hidden and (known_as := known_as or fighter.alias or ""):
        chips.append(Chip(f"Players: {known_as}", tip="Their name for this one. They count only those they have seen."))
    if fighter.status not in ("fighting", "down"):
        chips = [chip for chip in marks if chip.click and fighter.status == "dead"]  # such as a way to cheat death
        chips += hidden  # or the GM would think that the players saw them die or leave
    off_the_count = session.game.clock.has_timeline and lane is None
    on_show = fighter.fighting and fighter.side != "neutral"
    return Row(
        ids=(fighter.id,),
        name=fighter.name,
        side=fighter.side,
        initiative=session.game.clock.place_in_words(fighter)
        or ("–" if fighter.initiative is None or off_the_count else plain(fighter.initiative)),
        health=health_text(fighter),
        share=health_share(fighter),
        chips=tuple(chips),
        reactions=facts.reactions if on_show else None,
        line=facts.line if on_show else "",
        brief=facts.brief if on_show else "",
        pool=facts.pool if on_show else "",
        status="" if fighter.fighting else fighter.status,
        active=active,
        acted=fighter.id in fight.time.acted and not active and fighter.fighting,
        lane=lane,
    )


def _due_chips(session: FightSession, owed: list[Due]) -> list[Chip]:
    def chip(text: str, tone: Tone, tip: str, due_id: str) -> Chip:
        return Chip(text, tone, tip, key=due_id, click=partial(session.draft_due, due_id))

    quiet = {due.id: quiet_badge(session.game, session.fight, due) for due in owed}
    oldest = {quiet[due.id] or due.label: due.id for due in reversed(owed)}
    pressing = Counter(due.label for due in owed if not quiet[due.id])
    chips = [
        chip(f"Due: {label}{_times(n)}", "bad", "Click to settle it.", oldest[label]) for label, n in pressing.items()
    ]
    tip = "Click to give it, and see what rolls their wounds call for."
    return chips + [chip(badge, "plain", tip, oldest[badge]) for badge in dict.fromkeys(quiet.values()) if badge]


def _mark_chip(session: FightSession, fighter: Fighter, mark: Mark) -> Chip:
    click = partial(session.take_shortcut, fighter.id, mark.shortcut) if mark.shortcut else None
    return Chip(mark.text, mark.tone, mark.tip, key=f"{fighter.id} {mark.shortcut}", click=click)


def _times(count: int) -> str:
    return f" × {count}" if count > 1 else ""


def _group_rows(session: FightSession, place: list[Fighter], members: list[Row]) -> list[Row]:
    group, standing = place[0].group or "", [row for row in members if not row.status]
    known = all(fighter.max_health for fighter in place)
    health = sum(max(fighter.health or 0, 0) for fighter in place if fighter.fighting)
    most = sum(fighter.max_health or 0 for fighter in place)
    unfolded = group in session.selection.unfolded
    chips = {chip.text: chip for row in standing for chip in row.chips}
    counts = Counter(chip.text for row in standing for chip in row.chips)
    head = Row(
        ids=tuple(fighter.id for fighter in place),
        name=f"{group} × {len(standing) or len(place)}",
        side=place[0].side,
        initiative=members[0].initiative,
        health=f"{health}/{most}" if known else _taken(sum(fighter.damage for fighter in place)),
        share=health / most if known else None,
        chips=()
        if unfolded
        else tuple(
            replace(chip, text=text if counts[text] == len(standing) else f"{text} ({counts[text]} of {len(standing)})")
            for text, chip in chips.items()
        ),
        status="" if standing else members[0].status,
        active=any(row.active for row in members),
        acted=bool(standing) and all(row.acted for row in standing),
        target=not unfolded and any(row.target for row in members),
        group=group,
        unfolded=unfolded,
        lane=standing[0].lane if standing else None,
    )
    return [head, *(row._replace(member=True, active=False, acted=False, lane=None) for row in members if unfolded)]


class RowMaker:
    """Works a fighter's row out again only when something that it can depend on has changed."""

    def __init__(self, session: FightSession) -> None:
        self._session = session
        self._made: dict[str, tuple[tuple[object, ...], Row]] = {}
        self._scene: tuple[object, ...] = ()

    def rows(self) -> list[Row]:
        """Those out of the fight sink to the foot of the list, and keep their place in the order for their return."""
        session, fight = self._session, self._session.fight
        targets, everyone = session.draft.targets if session.draft else (), fight.in_order()
        scene = (
            fight.time.now,
            fight.ended,
            fight.switches,
            fight.homebrew,
            [(f.id, f.name, f.status) for f in everyone],
        )
        if session.game.clock.has_timeline:
            scene[-1].sort()  # the order changes at every step there, and no row mentions it
        if scene != self._scene:
            self._scene, self._made = scene, {}
        ties, known_as, blocks = _ties(fight), public_names.names(fight), []
        for place in places(fight, everyone):
            members = [self._row(fight, each, targets, ties.get(each.id), known_as.get(each.id, "")) for each in place]
            blocks.append(_group_rows(session, place, members) if len(place) > 1 else members)
        blocks.sort(key=lambda block: bool(block[0].status) and not block[0].active)
        return [row for block in blocks for row in block]

    def _row(self, fight: Fight, fighter: Fighter, targets: tuple[str, ...], ties: object, known_as: str) -> Row:
        key, time = fighter.id, fight.time
        inputs = (
            fighter,
            key in time.active,
            [each.timer.of in time.active for each in fighter.conditions if each.timer],  # its words say so
            key in time.acted,
            fight.opening.get(key),
            ties,
            known_as,
            fight.spots.get(key),
        )
        if key not in self._made or self._made[key][0] != inputs:
            self._made[key] = (inputs, _fighter_row(self._session, fight, fighter, known_as))
        row = self._made[key][1]
        return row._replace(target=True) if key in targets else row


def _ties(fight: Fight) -> dict[str, list[object]]:
    """What bears on each fighter from outside their own sheet: pairs, due items, and whoever a condition ties in."""
    ties: dict[str, list[object]] = {}
    for pair in fight.pairs:
        for one, partner in ((pair.a, pair.b), (pair.b, pair.a)):
            ties.setdefault(one, []).append((pair, fight.fighters[partner].conditions, fight.spots.get(partner)))
    for due in fight.due:
        ties.setdefault(due.owner, []).append(due)
    for fighter in fight.fighters.values():
        for condition in fighter.conditions:
            if condition.against:
                ties.setdefault(condition.against, []).append(fighter)  # whose ST, say, sets the Move of one they hold
                ties.setdefault(fighter.id, []).append(fight.fighters.get(condition.against))
    return ties


class InitiativeModel(QStringListModel):
    """Qt holds each row in words, for screen readers; the list draws from `rows`."""

    def __init__(self, session: FightSession) -> None:
        super().__init__()
        self._session = session
        self._maker = RowMaker(session)
        self._seen: tuple[object, ...] = ()
        self.rows: list[Row] = []

    def refresh(self) -> bool:
        """True if any row changed."""
        session = self._session
        seen = (
            session.file.revision,
            session.draft.targets if session.draft else (),
            frozenset(session.selection.unfolded),
        )
        if seen == self._seen:
            return False
        self._seen, old, new = seen, self.rows, self._maker.rows()
        self.rows = new
        if [row.ids for row in new] != [row.ids for row in old]:
            self.setStringList([row.spoken for row in new])
            return True
        changed = [number for number, row in enumerate(new) if row is not old[number] and row != old[number]]
        for number in changed:
            index = self.index(number)
            if (words := new[number].spoken) == old[number].spoken:
                self.dataChanged.emit(index, index)  # the picture is not the same
            else:
                self.setData(index, words)
        return bool(changed)

    def toggle_group(self, group: str) -> None:
        with self._session.attempt():
            self._session.selection.unfolded ^= {group}
