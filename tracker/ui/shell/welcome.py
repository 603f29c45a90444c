"""The page shown when no fight is open."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from tracker.errors import Refusal
from tracker.model.session import evening, keys
from tracker.model.session.saved_fights import GAMES, SavedFights, Summary, matching
from tracker.model.session.session import FightSession
from tracker.ui.widgets.basics import Label, Pool, Scroller, across, caption, describe, down, framed, show_if
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.fields import ENTER
from tracker.ui.widgets.flow import paragraph
from tracker.ui.widgets.theme import px

Opener = Callable[[Callable[[], FightSession]], None]

_MOST_LISTED, _MOST_WAITING = 8, 20
_LINKS = {
    "↑": ("Move {} up", "Play it earlier"),
    "↓": ("Move {} down", "Play it later"),
    "Duplicate": ("Duplicate {}", "A copy as it stood before it started"),
    "Delete": ("Delete {}", "It goes to the system’s bin"),
}
_WITHIN = Qt.ShortcutContext.WidgetWithChildrenShortcut


class _FightRow(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.name, self.state = Button(look="link"), Label(style="small", ink="dim")
        self.notes = Label(style="small", ink="dim")
        self.links = {text: Button(text, look="link", style="small") for text in _LINKS}
        for text, link in self.links.items():
            describe(link, _LINKS[text][1])
        head = across(self.name, None, self.state, *self.links.values(), gap=8)
        self.setLayout(down(head, self.notes, gap=0, margins=(12, 5)))

    def show_fight(self, fight: Summary, open_it: Callable[[], object], links: dict[str, Callable[[], object]]) -> None:
        day = datetime.fromtimestamp(fight.modified)
        self.name.show_text(fight.name, 240)
        self.name.pressed_action = open_it
        describe(self.name, f"{', '.join(fight.fighters[:20])}\n{fight.path}".strip())
        self.state.show_text(fight.game + ("" if fight.is_waiting else f" · {fight.state} · {day.day} {day:%b %H:%M}"))
        self.notes.show_text(" ".join(fight.notes[:200].split()))
        show_if(self.notes, fight.is_waiting and bool(fight.notes))
        for text, link in self.links.items():
            link.setAccessibleName(_LINKS[text][0].format(fight.name))
            link.pressed_action = links.get(text)
            show_if(link, text in links)


class WelcomePage(QWidget):
    verb_wanted = Signal(str)
    refused = Signal(str)

    def __init__(self, saved_fights: SavedFights, show: Opener, browse: Callable[[], object]) -> None:
        super().__init__()
        self._saved_fights, self._show = saved_fights, show
        self._waiting, self._others = saved_fights.fights()
        self._waiting_rows, self._rows, self._rest = Pool(down(), _FightRow), Pool(down(), _FightRow), Label(ink="dim")
        self._captions = Label("Prepared, in the order of play", "small", "dim"), Label("The rest", "small", "dim")
        self._deleted = Label()
        get_back = Button("Get it back", partial(self._change, saved_fights.get_back), "link")
        self._bin = framed("notice", across(self._deleted, None, get_back, margins=(12, 4)))
        self._new: list[Button] = []
        self.search = QLineEdit()
        self.search.setAccessibleName("Find a fight")
        self.search.setPlaceholderText("Find a fight by its name, its game, its notes or a fighter")
        self.search.textChanged.connect(self._list_fights)
        verbs = (("Library", "library"), ("Import…", "import"), ("Back up…", "backup"), ("Restore…", "restore"))
        links = (Button(text, partial(self.verb_wanted.emit, verb), "link") for text, verb in verbs)
        column = down(
            Label("Combat Tracker", "display", "accent"),
            paragraph("Start a fight, or try a sample. Every step is saved, and any step can be undone."),
            down(
                across(caption("Games"), None, *links, gap=10),
                *(self._game(*each) for each in GAMES.items()),
                margins=(0, 12, 0, 0),
            ),
            down(
                across(caption("Fights"), None, Button("Open a file…", browse, "link")),
                self.search,
                self._bin,
                self._captions[0],
                self._waiting_rows.layout,
                self._captions[1],
                self._rows.layout,
                self._rest,
                margins=(0, 12, 0, 0),
            ),
            paragraph(f"An unofficial aid: you need each game’s rulebook. {keys.name('F1')} shows the keys.", "small"),
            gap=8,
            margins=(28, 24),
        )
        pane = framed("pane", column)
        pane.setFixedWidth(px(680))
        self.setLayout(down(Scroller(down(None, across(None, pane, None), None, margins=(8, 8)))))
        for key, by in (("Up", -1), ("Down", 1)):  # as shortcuts, or the scroll area would take them
            QShortcut(QKeySequence(key), self, partial(self._move_focus, by), context=_WITHIN)
        show_if(self.search, bool(self._fights))
        self._list_fights()

    @property
    def _fights(self) -> list[Summary]:
        return [*self._waiting, *self._others]

    def showEvent(self, event: QShowEvent) -> None:
        (self.search if self._fights else self._new[0]).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button. From the find box it opens the one fight found, or goes to the first of several."""
        focused, found = self.focusWidget(), [*self._waiting_rows, *self._rows]
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif isinstance(focused, Button):
            focused.click()
        elif self.search.text().strip() and len(found) == 1:
            found[0].name.click()
        else:
            self._move_focus(1)

    def _move_focus(self, by: int) -> None:
        rows = (row.name for row in (*self._waiting_rows, *self._rows))
        stops = [*self._new, *([self.search] if self._fights else []), *rows]
        at = next((index for index, stop in enumerate(stops) if stop.hasFocus()), -1)
        self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # shows the focus ring
        stops[(at + by) % len(stops)].setFocus()

    def _game(self, game_id: str, title: str) -> QFrame:
        sample = Button("Sample fight", partial(self._show, partial(self._saved_fights.sample, game_id)), "link")
        new = Button("New fight", partial(self._show, partial(self._saved_fights.new, game_id)), "primary")
        sample.setAccessibleName(f"{title} sample fight")
        new.setAccessibleName(f"New {title} fight")
        self._new.append(new)
        return framed("card", across(Label(title, "number"), None, sample, new, gap=14, margins=(14, 7, 8, 7)))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        self._waiting, self._others = self._saved_fights.fights()
        self._list_fights()

    def _list_fights(self) -> None:
        waiting, others = (matching(each, self.search.text()) for each in (self._waiting, self._others))
        for pool, found, most in ((self._waiting_rows, waiting, _MOST_WAITING), (self._rows, others, _MOST_LISTED)):
            for row, fight in zip(pool.take(min(len(found), most)), found, strict=False):
                row.show_fight(
                    fight, partial(self._show, partial(self._saved_fights.open, fight.path)), self._links(fight)
                )
        show_if(self._captions[0], bool(waiting))
        show_if(self._captions[1], bool(waiting and others))
        more = max(len(waiting) - _MOST_WAITING, 0) + max(len(others) - _MOST_LISTED, 0)
        nothing = "No fight matches." if self._fights else "Fights that you start or prepare will be listed here."
        self._rest.show_text(f"And {more} more. Type to find one." if more else nothing)
        show_if(self._rest, bool(more) or not (waiting or others))
        self._deleted.show_text(
            "".join(f"{each.name} is in the system’s bin." for each in self._saved_fights.binned[-1:])
        )
        show_if(self._bin, bool(self._saved_fights.binned))

    def _links(self, fight: Summary) -> dict[str, Callable[[], object]]:
        links: dict[str, Callable[[], object]] = {
            "Duplicate": partial(self._show, partial(self._saved_fights.duplicate, fight.path)),
            "Delete": partial(self._change, partial(self._saved_fights.delete, fight)),
        }
        for text, by in (("↑", -1), ("↓", 1)) if fight.is_waiting and len(self._waiting) > 1 else ():
            links[text] = partial(self._change, partial(evening.move, fight.path, by))
        return links
