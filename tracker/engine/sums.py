"""Numbers that explain themselves."""

import re
from dataclasses import replace
from typing import Literal

from tracker.engine.forms import Field
from tracker.engine.values import Line, Number, Value, record
from tracker.engine.words import plain, signed


@record
class Missing:
    """A number that a sheet lacks."""

    who: str
    field: Field


@record
class Part:
    """One labelled term. Only a `modifier` counts towards the cap, and a `base` cannot be clicked off."""

    label: str
    value: int | None
    role: Literal["base", "modifier", "fixed", "limit"] = "modifier"
    missing: Missing | None = None
    off: bool = False

    def __str__(self) -> str:
        if self.role == "limit":
            return self.label
        if self.value is None:
            return f"{self.label} ?"
        return f"{self.label} {plain(self.value) if self.role == 'base' else signed(self.value)}"


class Tuning(Value):
    """The GM's changes to one sum."""

    off: tuple[str, ...] = ()
    extra: tuple[tuple[Line, Number], ...] = ()
    total: Number | None = None


@record
class Sum:
    parts: tuple[Part, ...]
    cap: tuple[int, int] | None = None  # bounds on the modifiers taken together
    least: int | None = None
    most: int | None = None
    overruled: int | None = None

    @property
    def missing(self) -> list[Missing]:
        if self.overruled is not None:
            return []
        return [part.missing for part in self.parts if part.value is None and part.missing and not part.off]

    @property
    def known(self) -> bool:
        for part in self.parts:
            if part.value is None and not part.off:
                return self.overruled is not None
        return True

    @property
    def total(self) -> int:
        """Of the known parts; ask `known` before trusting it."""
        return self._worked_out()[0]

    def shown(self) -> list[Part]:
        """The parts, then each limit that bit, so that the list adds up to the total."""
        return [*self.parts, *self._worked_out()[1]]

    def _worked_out(self) -> tuple[int, list[Part]]:
        """The total, and the limits that bit."""
        parts = []
        total = modifiers = 0
        for part in self.parts:
            if part.value and not part.off:
                total += part.value
                if part.role == "modifier":
                    modifiers += part.value
        if self.cap and (capped := min(max(modifiers, self.cap[0]), self.cap[1])) != modifiers:
            parts.append(Part(f"capped at {signed(capped)}", capped - modifiers, "limit"))
            total += capped - modifiers
        if self.least is not None and total < self.least and self.known:
            parts.append(Part(f"at least {self.least}", self.least - total, "limit"))
            total = self.least
        if self.most is not None and total > self.most:
            parts.append(Part(f"at most {self.most}", self.most - total, "limit"))
            total = self.most
        if self.overruled is not None:
            parts.append(Part(f"GM says {plain(self.overruled)}", self.overruled - total, "limit"))
            total = self.overruled
        return total, parts

    def tuned(self, tuning: Tuning | None) -> "Sum":
        if tuning is None:
            return self
        parts = [*self.parts, *(Part(label, value) for label, value in tuning.extra)]
        switched = (replace(p, off=True) if p.label in tuning.off and p.role != "base" else p for p in parts)
        return replace(self, parts=tuple(switched), overruled=tuning.total)

    def __str__(self) -> str:
        return ", ".join([f"{part} (switched off)" if part.off else str(part) for part in self.shown()])


def read_modifier(text: str) -> tuple[str, int] | None:
    """`+10 blessed` or `blessed +10` as a label and a value."""
    text = text.replace("−", "-").strip()
    if match := re.fullmatch(r"(?P<value>[+-]\d{1,4})(?:\s+(?P<label>.{1,60}))?", text) or re.fullmatch(
        r"(?P<label>\D.{0,59}?)\s*(?P<value>[+-]\d{1,4})", text
    ):
        label = match["label"] or "Other"
        return label[0].upper() + label[1:], int(match["value"])
    return None
