"""Asking for a file. These are the only modal dialogs, and none is in the turn loop."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def _chosen(dialog: QFileDialog) -> Path | None:
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask_where(parent: QWidget, title: str, suggested: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(Path.home() / suggested), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggested).suffix)
    return _chosen(dialog)


def ask_which(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder or Path.home()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)
