"""The maneuvers that work at a task, perhaps for several turns: Ready and Concentrate."""

import re
from collections.abc import Callable
from functools import partial

from tracker.engine.forms import Input, Pick
from tracker.engine.values import record
from tracker.rules.gurps import burning, names, turn, weapons
from tracker.rules.gurps.sheet import Fighter, Maneuver, Scene, Use
from tracker.rules.gurps.weapons import Held

_OTHER = "task"
_VERBS = {"stowed": "Draw", "unready": "Ready", "dropped": "Pick up"}


@record
class Job:
    """Something a Ready can do."""

    label: str
    finish: Callable[[Scene], object]
    turns: int = 1
    urgent: bool = False  # what one key does, if nothing is under way


def _reaches(held: Held) -> list[int]:
    return [int(yards) for yards in re.findall(r"[0-9]{1,3}", held.weapon.reach)] if "*" in held.weapon.reach else []


def _weapon_jobs(held: Held) -> dict[str, Job]:
    weapon, name, jobs = held.weapon, held.weapon.identity, {}
    if verb := _VERBS.get(weapon.state):
        finish = partial(weapons.change, held=held, state="ready")
        jobs[f"ready {name}"] = Job(f"{verb} {name}", finish, urgent=weapon.state != "stowed")
    if not weapon.melee and weapon.shots is not None and weapon.ammo != weapon.shots:
        finish = partial(weapons.set_ammunition, held=held, ammo=weapon.shots)
        jobs[f"reload {name}"] = Job(f"Reload {name}", finish, weapon.reload, urgent=weapon.ammo == 0)
    reaches = _reaches(held)
    for yards in reaches:
        if yards != (weapon.held_at or reaches[0]):
            finish = partial(weapons.change, held=held, held_at=yards)
            jobs[f"reach {yards} {name}"] = Job(f"{name} to reach {yards}", finish)
    return jobs


def _jobs(who: Fighter) -> dict[str, Job]:
    jobs = {}
    if fire := burning.fire_on(who):
        jobs["fire"] = Job("Beat at the flames", partial(burning.beat_out, who=who), fire.readies, urgent=True)
    for held in weapons.armoury(who):
        jobs = {**_weapon_jobs(held), **jobs} if held.index is not None else jobs
    if who.sheet.shield != "ready":
        jobs["shield"] = Job("Ready shield", lambda scene: scene.change_sheet(who, shield="ready"), urgent=True)
    return jobs


def _under_way(who: Fighter, name: str) -> Maneuver | None:
    last = who.sheet.maneuver
    return last if last.name == name and last.count != last.of else None


def _what(use: Use) -> Input:
    jobs, last = _jobs(use.actor), _under_way(use.actor, names.READY)
    urgent = sorted(
        (key for key in reversed(jobs) if jobs[key].urgent), key=lambda key: (key != "fire", key == "shield")
    )
    named = last and (last.option in jobs or (last.option == _OTHER and (last.note or last.of)))
    default = last.option if last and named else next(iter(urgent), _OTHER)
    options = (*(Pick(key, job.label) for key, job in jobs.items()), Pick(_OTHER, "Another task"))
    return Input("what", "What", "choice", default, options)


def _task(use: Use, name: str) -> Input:
    last = _under_way(use.actor, name)
    default = last.note if last and last.option == _OTHER else ""
    return Input("task", "Task", "text", default, shown=use.text("what") in ("", _OTHER))


def _continued(use: Use, name: str) -> Maneuver | None:
    last, what = _under_way(use.actor, name), use.text("what") or _OTHER
    return last if last and last.option == what and (what != _OTHER or last.note in ("", use.text("task"))) else None


def _turns(use: Use, name: str) -> Input:
    last, job = _continued(use, name), _jobs(use.actor).get(use.text("what"))
    return Input("turns", "Turns needed", "number", last.of if last else job.turns if job else None, bounds=(1, 9_999))


def _work(scene: Scene, use: Use, name: str) -> None:
    who, last, job = use.actor, _continued(use, name), _jobs(use.actor).get(use.text("what"))
    needed, note = use.number("turns"), job.label if job else use.text("task")
    done = min((last.count if last else 0) + 1, needed or 9_999)
    turn.record(scene, who, name, option=use.text("what") or _OTHER, note=note[:200], count=done, of=needed)
    progress = "done" if done == needed else f"turn {done}{f' of {needed}' if needed else ''}"
    if job and done == needed:
        scene.say(f"{who.name}: {note}.")
        job.finish(scene)
    else:
        scene.say(f"{who.name}: {note if job else f'{name} ({note})' if note else name}, {progress}.")


def _inputs(name: str) -> tuple[Callable[[Use], Input], ...]:
    return partial(_task, name=name), partial(_turns, name=name)


READY = turn.maneuver(names.READY, partial(_work, name=names.READY), (_what, *_inputs(names.READY)), one_key=True)
CONCENTRATE = turn.maneuver(
    names.CONCENTRATE, partial(_work, name=names.CONCENTRATE), _inputs(names.CONCENTRATE), one_key=True
)
