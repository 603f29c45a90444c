"""The weapons on a sheet: telling them apart, picking one, and counting ammunition."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Literal, TypeVar

from tracker.engine.actions import Use
from tracker.engine.fighter import Fighter
from tracker.engine.forms import Field, Input, Pick
from tracker.engine.scene import Scene
from tracker.engine.sums import Missing
from tracker.engine.values import Count, Name, Value, per_value, record
from tracker.engine.views import Cell


class Arm(Value):
    """The part of a weapon that both games count alike."""

    name: Name = "Weapon"
    clip: Count | None = None
    ammo: Count | None = None
    jammed: bool = False
    broken: bool = False

    @property
    def state(self) -> str:
        if self.broken or self.jammed:
            return "broken" if self.broken else "jammed"
        if self.ammo is None:
            return ""
        return str(self.ammo) if self.clip is None else f"{self.ammo}/{self.clip}"


W = TypeVar("W", bound=Arm)


@record
class Held(Generic[W]):
    """A weapon and where it is on its owner's sheet. Bare hands have no index."""

    owner: Fighter
    weapon: W
    index: int | None
    id: str

    def missing(self, attribute: str, label: str, example: str = "") -> Missing:
        """With an `example`, the answer is text such as dice."""
        path, label = f"sheet.weapons.{self.index}.{attribute}", f"{self.weapon.name} {label}"
        return Missing(self.owner.id, Field(path, label, "text", hint=example) if example else Field(path, label))

    def cell(
        self,
        attribute: str,
        label: str,
        kind: Literal["number", "text", "flag", "choice", "choices"] = "number",
        options: tuple[Pick, ...] = (),
    ) -> Cell:
        field = Field(f"sheet.weapons.{self.index}.{attribute}", f"{self.weapon.name}, {label}", kind, options)
        return Cell(label, getattr(self.weapon, attribute), field)

    def ammunition_cell(self) -> Cell:
        clip = "" if self.weapon.clip is None else f"/ {self.weapon.clip}"
        return Cell("Ammunition", self.weapon.ammo, self.cell("ammo", "Ammunition").field, blank="–", after=clip)

    def change(self, scene: Scene, **changes: Any) -> None:
        weapons = scene.now(self.owner).sheet.weapons
        changed = (weapon.replace(**changes) if i == self.index else weapon for i, weapon in enumerate(weapons))
        scene.change_sheet(self.owner, weapons=tuple(changed))

    def spend(self, scene: Scene, shots: int) -> None:
        if self.index is not None and (ammo := scene.now(self.owner).sheet.weapons[self.index].ammo) is not None:
            self.change(scene, ammo=max(ammo - shots, 0))

    @property
    def unusable(self) -> str | None:
        """Players count their own ammunition, so theirs never runs out."""
        if self.weapon.broken or self.weapon.jammed:
            return f"The {self.id} is {self.weapon.state}"
        return f"The {self.id} is empty" if self.weapon.ammo == 0 and not self.owner.own_sheet else None


def armoury(who: Fighter, weapons: Sequence[W], bare_hands: W) -> list[Held[W]]:
    """Twin weapons are told apart by a number."""
    held, names = [], []
    for index, weapon in [*enumerate(weapons), (None, bare_hands)]:
        names.append(weapon.name)
        twins = names.count(weapon.name)
        held.append(Held(who, weapon, index, weapon.name if twins == 1 else f"{weapon.name} ({twins})"))
    return held


def armoury_with(bare_hands: W) -> Callable[[Fighter], list[Held[W]]]:
    """`armoury`, remembered for each fighter: one attack asks for it a dozen times."""
    return per_value(lambda who: armoury(who, who.sheet.weapons, bare_hands))


def weapon_choice(usable: Sequence[Held[W]], merit: Callable[[Held[W]], tuple[bool, ...]]) -> Input:
    options = tuple(Pick(held.id, f"{held.id}  {held.weapon.state}".strip()) for held in usable)
    return Input("weapon", "Weapon", "choice", max(usable, key=merit).id if usable else None, options, remembered=True)


def chosen(use: Use, among: Sequence[Held[W]]) -> Held[W] | None:
    name = use.text("weapon")
    for held in among:
        if held.id == name:
            return held
    return None


def changes(before: Sequence[Arm], after: Sequence[Arm]) -> Iterator[str]:
    for was, now in zip(before, after, strict=False):
        if was.name == now.name and was.state != now.state:
            counted = None not in (was.ammo, now.ammo) and was.ammo != now.ammo and not (now.jammed or now.broken)
            yield f"{now.name} {f'{was.ammo} → {now.ammo}' if counted else now.state or 'ready'}"
