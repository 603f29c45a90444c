"""The initiative list: what each row shows, as a Qt item model."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.roster import places
from tracker.engine.views import Mark, Pips
from tracker.engine.words import plain
from tracker.model.chips import Chip, condition_chip
from tracker.model.desk import Desk

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True, slots=True)
class Row:
    ids: tuple[str, ...]  # more than one for a group's row
    name: str
    side: str
    initiative: str
    health: str
    share: float | None  # of health left, if that is known
    chips: tuple[Chip, ...] = ()
    reactions: Pips | None = None
    line: str = ""
    pool: str = ""
    status: str = ""  # empty while they fight
    active: bool = False
    acted: bool = False
    target: bool = False
    group: str | None = None  # set on a group's own row
    unfolded: bool = False
    member: bool = False

    @property
    def spoken(self) -> str:
        """The row in words, for a screen reader."""
        words = [
            self.name,
            "active" * self.active,
            self.status,
            f"initiative {self.initiative}",
            self.health,
            self.line,
        ]
        return ", ".join(filter(None, [*words, *(chip.text for chip in self.chips)]))


def health_text(fighter: Fighter) -> str:
    if fighter.health is None:
        return plain(-fighter.damage) if fighter.damage else "–"
    return f"{plain(fighter.health)}/{fighter.max_health}"


def health_share(fighter: Fighter) -> float | None:
    return None if fighter.max_health is None else min(max(1 - fighter.damage / fighter.max_health, 0), 1)


def _fighter_row(desk: Desk, fight: Fight, fighter: Fighter, target: str | None) -> Row:
    facts, active = desk.game.row(fight, fighter), fighter.id in fight.time.active and not fight.ended
    owed = Counter(due.label for due in fight.due_of(fighter.id))
    first_due = {due.label: due.id for due in reversed(fight.due_of(fighter.id))}
    chips = [
        Chip(
            f"Due: {label}{_times(n)}",
            "bad",
            "Click to settle it.",
            key=first_due[label],
            click=partial(desk.draft_due, first_due[label]),
        )
        for label, n in owed.items()
    ]
    chips += [condition_chip(desk.game, fight, fighter, each) for each in fighter.conditions]
    chips += [_mark_chip(desk, fighter, mark) for mark in facts.marks]
    chips += [Chip("Hidden from players")] if fighter.hidden else []
    on_show = fighter.fighting and fighter.side != "neutral"
    return Row(
        ids=(fighter.id,),
        name=fighter.name,
        side=fighter.side,
        initiative="–" if fighter.initiative is None else plain(fighter.initiative),
        health=health_text(fighter),
        share=health_share(fighter),
        chips=tuple(chips) if fighter.status in ("fighting", "down") else (),
        reactions=facts.reactions if on_show else None,
        line=facts.line if on_show else "",
        pool=facts.pool if on_show else "",
        status="" if fighter.fighting else fighter.status,
        active=active,
        acted=fighter.id in fight.time.acted and not active and fighter.fighting,
        target=fighter.id == target,
    )


def _mark_chip(desk: Desk, fighter: Fighter, mark: Mark) -> Chip:
    click = partial(desk.take_shortcut, fighter.id, mark.shortcut) if mark.shortcut else None
    return Chip(mark.text, mark.tone, mark.tip, key=f"{fighter.id} {mark.shortcut}", click=click)


def _times(count: int) -> str:
    return f" × {count}" if count > 1 else ""


def _group_rows(desk: Desk, place: list[Fighter], members: list[Row]) -> list[Row]:
    group, standing = place[0].group or "", [row for row in members if not row.status]
    known = all(fighter.max_health for fighter in place)
    health = sum(max(fighter.health or 0, 0) for fighter in place if fighter.fighting)
    most = sum(fighter.max_health or 0 for fighter in place)
    unfolded = group in desk.unfolded
    chips = {chip.text: chip for row in standing for chip in row.chips}
    counts = Counter(chip.text for row in standing for chip in row.chips)
    head = Row(
        ids=tuple(fighter.id for fighter in place),
        name=f"{group} × {len(standing) or len(place)}",
        side=place[0].side,
        initiative=members[0].initiative,
        health=f"{health}/{most}" if known else plain(-sum(fighter.damage for fighter in place)),
        share=health / most if known else None,
        chips=()
        if unfolded
        else tuple(replace(chip, text=text + _times(counts[text])) for text, chip in chips.items()),
        status="" if standing else members[0].status,
        active=any(row.active for row in members),
        acted=bool(standing) and all(row.acted for row in standing),
        target=not unfolded and any(row.target for row in members),
        group=group,
        unfolded=unfolded,
    )
    return [head, *(replace(row, member=True, active=False, acted=False) for row in members if unfolded)]


def rows(desk: Desk) -> list[Row]:
    """Those out of the fight sink to the foot of the list, and keep their place in the order for when they return."""
    fight, target = desk.fight, desk.draft.target if desk.draft else None
    blocks = []
    for place in places(fight, fight.in_order()):
        members = [_fighter_row(desk, fight, fighter, target) for fighter in place]
        blocks.append(_group_rows(desk, place, members) if len(place) > 1 else members)
    blocks.sort(key=lambda block: bool(block[0].status) and not block[0].active)
    return [row for block in blocks for row in block]


class InitiativeModel(QAbstractListModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._seen: tuple[object, ...] = ()
        self.rows: list[Row] = []

    def refresh(self) -> bool:
        """True if any row changed."""
        desk = self._desk
        seen = (desk.file.revision, desk.draft.target if desk.draft else None, frozenset(desk.unfolded))
        if seen == self._seen:
            return False
        self._seen, old, new = seen, self.rows, rows(desk)
        if [row.ids for row in new] != [row.ids for row in old]:
            self.beginResetModel()
            self.rows = new
            self.endResetModel()
            return True
        self.rows = new
        changed = [number for number, row in enumerate(new) if row != old[number]]
        for number in changed:
            self.dataChanged.emit(self.index(number), self.index(number))
        return bool(changed)

    def toggle_group(self, group: str) -> None:
        with self._desk.attempt():
            self._desk.unfolded ^= {group}

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].name
        return self.rows[index.row()].spoken if role == Qt.ItemDataRole.AccessibleTextRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW_FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled


_ROW_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
