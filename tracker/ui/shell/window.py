"""The main window: which page is shown, and who carries out each verb."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication

from tracker.data import resource
from tracker.errors import Refusal
from tracker.model.session import saved_fights, verbs
from tracker.model.session.session import FightSession
from tracker.model.session.verbs import Verb
from tracker.model.types import report_fault
from tracker.ui.fight.fight_page import FightPage
from tracker.ui.shell.frame import Frame
from tracker.ui.shell.menus import Menus
from tracker.ui.widgets import theme
from tracker.ui.widgets.editors import pop_up
from tracker.ui.widgets.fields import commit_typing
from tracker.ui.widgets.key_presses import action_for, in_another_alphabet, is_key

if TYPE_CHECKING:
    from tracker.ui.shell.library_host import LibraryHost
    from tracker.ui.shell.sharing import Sharing

_THEMES = ("system", "dark", "light")

_USUAL_SIZE = QSize(1366, 768)
_FRAME = QSize(16, 48)  # room for a border and a title bar, whose real size is known only once the window is shown


@contextmanager
def _styled_afterwards() -> Iterator[None]:
    """Under a style sheet, Qt styles a widget again each time that it or any parent is put into a layout."""
    app = cast(QApplication, QApplication.instance())
    sheet = app.styleSheet()
    theme.restyle(app, "")
    try:
        yield
    finally:
        theme.restyle(app, sheet)


class MainWindow(Frame):
    def __init__(self) -> None:
        super().__init__()
        self._painted = False
        self._after_the_redraw = QTimer(self, singleShot=True, interval=0)  # so that no edit waits for the disk to show
        self._after_the_redraw.timeout.connect(self._keep_drafts)
        self.menus = Menus(self, self._run_verb, self._is_checked)
        theme.apply(self.saved_fights.settings.theme, self.saved_fights.settings.text_size)
        self.setAcceptDrops(True)
        self.wants_whole_screen = self.reopens_player_view = False
        if not self.restoreGeometry(QByteArray.fromHex(self.saved_fights.settings.layout.get("window", "").encode())):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableGeometry().size() - _FRAME))
            self.wants_whole_screen = self.size() != _USUAL_SIZE
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @cached_property
    def library(self) -> "LibraryHost":
        from tracker.ui.shell.library_host import LibraryHost

        return LibraryHost(self)

    @cached_property
    def sharing(self) -> "Sharing":
        from tracker.ui.shell.sharing import Sharing  # not needed for the first frame

        return Sharing(self)

    # Pages

    def show_fight(self, open_session: Callable[[], FightSession]) -> None:
        """If it is refused, whatever was on screen stays."""
        try:
            self.keep_typing()  # first, since it may be this very fight that is opened
            session = open_session()
            self._put_away()
            session.refused.connect(self.complain)
            session.told.connect(self.tell)
            session.changed.connect(self._follow_trouble)
            session.changed.connect(self._after_the_redraw.start)
            self._show_page(session)
            session.bring_back_drafts()  # once the page is up, so that no fault in drawing one keeps the fight shut
            session.catch_up()
        except Refusal as refusal:
            if not self.centralWidget():
                self.show_welcome()
            self.complain(str(refusal))
            if isinstance(refusal, saved_fights.CannotWrite):
                from tracker.ui.shell import saving

                saving.offer_another_folder(self, open_session)
        except Exception as error:  # the last fight opens by itself, so this must not stop the program from starting
            self.show_welcome()
            self.complain(report_fault(error, "opening that fight"))

    def open_from_finder(self, path: Path) -> None:
        if not (self.page and self.page.session.history.path.resolve() == path.resolve()):
            self.show_fight(partial(self.saved_fights.open, path))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()

    def _show_page(self, session: FightSession) -> None:
        with nullcontext() if self.centralWidget() else _styled_afterwards():
            self.page = page = FightPage(session, self.run, self._run_verb)
            page.restore_layout(self.saved_fights.settings.layout)
            page.list.menu_wanted.connect(self._fighter_menu)
            self.setCentralWidget(page)
        self.menus.install(verbs.for_game(session.game))
        page.refresh()
        self.page_changed.emit()
        (page if session.fight.fighters else page.line).setFocus()

    def show_welcome(self) -> None:
        from tracker.ui.shell.welcome import WelcomePage

        self._put_away()
        self.setWindowTitle("Combat Tracker")
        welcome = WelcomePage(self.saved_fights, self.show_fight, self._browse)
        welcome.verb_wanted.connect(self.run)
        welcome.refused.connect(self.complain)
        self.setCentralWidget(welcome)
        self.menus.install(verbs.for_game(None))

    def _leave_page(self) -> None:
        commit_typing(self)
        if focused := self.focusWidget():
            focused.clearFocus()
        panes = self.page.layout_state() if self.page and self.page.isVisible() else {}
        window = {"window": bytes(self.saveGeometry().toHex().data()).decode()} if self.isVisible() else {}
        self.saved_fights.remember(layout=self.saved_fights.settings.layout | panes | window)
        if self.page:
            self.page.leave()

    def _put_away(self) -> None:
        if self.centralWidget():
            self._leave_page()
        if self.page and (reminder := self.saved_fights.put_away(self.page.session)):
            self.tell(reminder, "warn")
        self.show_save_bar(None)
        self.page = None
        self.page_changed.emit()

    def _restyle(self) -> None:
        """Widgets take their sizes and colours when made, so a new look means a new page on the same session."""
        if not theme.apply(self.saved_fights.settings.theme, self.saved_fights.settings.text_size):
            return
        if self.page:
            self._leave_page()
            self._show_page(self.page.session)
        else:
            self.show_welcome()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._after_the_first_frame)

    def _after_the_first_frame(self) -> None:
        """The icon would hold that frame up while Qt loads its SVG reader. The player view must know where we are."""
        self.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
        if self.reopens_player_view and self.saved_fights.settings.player_monitor and self.isVisible():
            self.sharing.reopen_screen()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.page:
            self.page.session.catch_up()  # another window may have changed them

    def keep_typing(self) -> None:
        """Store at once whatever is half typed or not yet applied."""
        commit_typing(self)
        self._keep_drafts()

    def _keep_drafts(self) -> None:
        self._after_the_redraw.stop()
        if self.page:
            with suppress(Refusal):  # the save bar says why, and offers a way out
                self.page.session.keep_drafts()
            self._follow_trouble()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._put_away()
        self.closed.emit()
        if page := self.takeCentralWidget():
            page.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) or is_key(event, "Ctrl+V"):
            self.run("paste")
        elif in_another_alphabet(event) and (action := action_for(event, self)):
            if action.autoRepeat() or not event.isAutoRepeat():
                action.trigger()
        elif not (self.page and self.page.keys.take(event)):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.library.take(event.mimeData())

    def _follow_trouble(self) -> None:
        if self.page and (trouble := self.page.session.history.trouble):
            from tracker.ui.shell import saving

            saving.offer_a_copy(self, trouble)
        else:
            self.show_save_bar(None)

    # Verbs

    def run(self, verb_id: str) -> None:
        self._run_verb(self.menus.verbs[verb_id])

    def _run_verb(self, verb: Verb) -> None:
        if self.page and self.page.hides(verb):
            return
        commit_typing(self)
        try:
            if verb.run and self.page:
                verb.run(self.page.session)
            elif verb in verbs.LIBRARY_VERBS:
                self.library.run(verb.id)
            else:
                (self._window_verbs() | (self.page.widget_verbs() if self.page else {}))[verb.id]()
        except Refusal as refusal:
            self.complain(str(refusal))

    def _window_verbs(self) -> dict[str, Callable[[], object]]:
        return {
            "welcome": self.show_welcome,
            "open": self._browse,
            "copy": self._save_copy,
            "export": lambda: self.sharing.export(),
            "copy_round": lambda: self.sharing.copy_round(players=True),
            "copy_gm_round": lambda: self.sharing.copy_round(players=False),
            "players": lambda: self.sharing.offer_screens(),
            "blank": lambda: self.sharing.toggle_blank(),
            "freeze": lambda: self.sharing.toggle_freeze(),
            "next fight": self._next_fight,
            "quit": self.close,
            "larger": partial(self._resize_text, 1),
            "smaller": partial(self._resize_text, -1),
            "menu": self._main_menu,
            "keys": self._show_keys,
            **{name: partial(self._set_theme, name) for name in _THEMES},
        }

    def _is_checked(self, verb: Verb) -> bool | None:
        if verb.id in _THEMES:
            return verb.id == self.saved_fights.settings.theme
        return verb.checked(self.page.session) if verb.checked and self.page else None

    def _main_menu(self) -> None:
        if self.page:
            pop_up(self.page.bar.menu, self.menus.fill)

    def _fighter_menu(self, at: QPoint) -> None:
        pop_up(self, partial(self.menus.fill, under="Fighter"), at)

    def _show_keys(self) -> None:
        from tracker.ui.widgets.popovers import KeysPopover

        KeysPopover(self, list(self.menus.verbs.values()) if self.page else verbs.VERBS).show_in_the_middle()

    def _set_theme(self, name: str) -> None:
        self.saved_fights.remember(theme=name)
        self._restyle()

    def _resize_text(self, by: int) -> None:
        self.saved_fights.resize_text(by)
        self._restyle()

    def _next_fight(self) -> None:
        if self.page:
            self.show_fight(partial(self.saved_fights.next_fight, self.page.session))

    def _browse(self) -> None:
        from tracker.ui.widgets import files

        if path := files.ask_which(self, "Open a fight", files.FIGHTS, self.saved_fights.folder):
            self.show_fight(partial(self.saved_fights.open, path))

    def _save_copy(self) -> None:
        from tracker.ui.shell import saving

        if self.page:
            saving.save_copy(self, self.page.session)
