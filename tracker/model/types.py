"""What passes through the model unchanged, so that widgets import nothing below it."""

from tracker.engine.forms import Field, Input, Pick
from tracker.engine.homebrew import CustomAction, CustomCondition
from tracker.engine.log import Entry
from tracker.engine.values import Option, record
from tracker.engine.views import Body, Card, Cards, Cell, Facts, Pips, Section, Shortcut, Tiles, Tone
from tracker.storage.reports import report as report_fault

__all__ = [
    "Body",
    "Card",
    "Cards",
    "Cell",
    "CustomAction",
    "CustomCondition",
    "Entry",
    "Facts",
    "Field",
    "Input",
    "Option",
    "Pick",
    "Pips",
    "Section",
    "Shortcut",
    "Tiles",
    "Tone",
    "record",
    "report_fault",
]
