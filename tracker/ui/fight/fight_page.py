"""The page on which a fight is run: its panes, with the keys and verbs that need them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent

from tracker.model.session.session import FightSession
from tracker.model.session.verbs import GROUND_VERBS, Verb
from tracker.ui.fight.fight_keys import FightKeys
from tracker.ui.fight.panes import FightPanes

if TYPE_CHECKING:
    from tracker.ui.ground.ground_column import GroundColumn


class FightPage(FightPanes):
    def __init__(self, session: FightSession, run: Callable[[str], None], run_verb: Callable[[Verb], None]) -> None:
        super().__init__(session, run, run_verb)
        self.keys = FightKeys(self)
        self._has_ground_column = False

    def _catch_up(self) -> None:
        """A ground that was left open comes back after the first frame, when the columns have their widths."""
        super()._catch_up()
        if self.session.shows_ground and not self._has_ground_column:
            self.show_ground(True)

    @cached_property
    def ground(self) -> "GroundColumn":
        """Made when it is first asked for, so that a fight with no ground pays nothing for it."""
        from tracker.ui.ground.ground_column import GroundColumn

        ground = GroundColumn(self.session, self.splitters["columns"], self.sheet)
        ground.pane.canvas.done.connect(self.setFocus)
        ground.pane.canvas.menu_wanted.connect(self.list.menu_wanted)
        self._has_ground_column = True
        return ground

    @property
    def shows_ground(self) -> bool:
        return self._has_ground_column and self.ground.is_open

    def show_ground(self, shown: bool) -> None:
        if self.shows_rules:
            self.toggle_rules()
        self.ground.show_ground(shown)

    def _on_the_ground(self, verb_id: str) -> None:
        self.show_ground(True)
        self.ground.verbs()[verb_id]()

    def layout_state(self) -> dict[str, str]:
        return super().layout_state() | ({"columns": self.ground.state_without_ground()} if self.shows_ground else {})

    def refresh(self) -> None:
        super().refresh()
        if self.shows_ground:
            self.ground.pane.refresh()
        self.keys.mark_ready()

    def leave(self) -> None:
        super().leave()
        self.keys.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self.keys)

    def hides(self, verb: Verb) -> bool:
        """Keys must not act on fighters whom the Rules page is covering."""
        return self.shows_rules and verb.menu.startswith(("Fighter", "Turn")) and verb.id not in ("undo", "redo")

    def widget_verbs(self) -> dict[str, Callable[[], object]]:
        """The verbs that need one of this page's widgets."""
        from tracker.ui.widgets.popovers import AddPopover, ConditionPopover

        return {
            "rules": self.toggle_rules,
            "ground": lambda: self.show_ground(not self.shows_ground),
            **{verb.id: partial(self._on_the_ground, verb.id) for verb in GROUND_VERBS},
            "new action": self._new_action,
            "line": self.line.begin,
            "add": lambda: AddPopover(self, self.session).show_below(self.bar.add, 380),
            "condition": lambda: ConditionPopover(self, self.session).show_below(self.sheet.edit, 340),
            "damage": self.type_health,
            "initiative": lambda: self.list.type_on_row(self.list.row_of(self.session.subject_ids[0]), "initiative"),
            "modifier": self.panel.draft.type_modifier,
            "pick target": partial(self.panel.draft.open_list, "target"),
            "pick weapon": partial(self.panel.draft.open_list, "weapon"),
            "luck": self.panel.draft.offer_luck,
            "note": self.log.take_note,
            "search": self.log.begin_search,
            "edit": self.sheet.toggle_editing,
            "forecast": self._forecast,
            "fight notes": self._fight_notes,
        }

    def _new_action(self) -> None:
        from tracker.ui.dialogs import rule_form

        rule_form.edit_action(self, self.session, then_use=True)

    def _fight_notes(self) -> None:
        from tracker.ui.dialogs.fight_notes import FightNotesPopover

        FightNotesPopover(self, self.session).show_in_the_middle(480)

    def _forecast(self) -> None:
        from tracker.ui.dialogs.forecast_dialog import open_forecast

        open_forecast(self, self.session)
