"""One fighter's running totals, kept while the steps are read from the last to the first."""

from dataclasses import dataclass, field

from tracker.exporters.report import Curve, Fall


def share_left(health: int | None, most: int | None) -> float | None:
    return None if health is None or not most else min(max(health / most, 0), 1)


@dataclass(slots=True)
class Ledger:
    share: float | None  # of health, at the earliest point read so far
    dealt: int = 0
    taken: int = 0
    _points: list[tuple[int, float | None]] = field(default_factory=list)
    _falls: list[Fall] = field(default_factory=list)
    _mistaken: bool = False

    def health_was(self, share: float | None, later_events: int) -> None:
        """Before the step that `later_events` events came after."""
        if share != self.share:
            self._points.append((later_events, self.share))
            self.share = share

    def status_went(self, old: str, new: str, time: int, correction: bool) -> None:
        if old == new:
            return
        if new == "fighting":
            self._mistaken = correction  # the fall before this one never should have happened
        elif new != "absent" and not self._mistaken:
            self._falls.append(Fall(time, new))
        elif old == "fighting":
            self._mistaken = False

    def falls(self) -> tuple[Fall, ...]:
        return tuple(reversed(self._falls))

    def curve(self, events: int) -> Curve:
        points = {0: self.share} | {events - later: share for later, share in reversed(self._points)}
        return tuple(points.items()) if any(share is not None for share in points.values()) else ()
