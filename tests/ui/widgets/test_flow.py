from PySide6.QtTest import QTest

from tracker.model.display.chips import Chip
from tracker.ui.widgets import theme
from tracker.ui.widgets.flow import Flow


def test_the_tooltip_is_that_of_the_chip_under_the_pointer_and_goes_with_it(qtbot):
    theme.apply("dark", 13)
    flow = Flow()
    qtbot.addWidget(flow)
    flow.show_pieces(Chip("Aim", tip="+10 <b>"), Chip("Range", tip="Short"))
    flow.show()
    qtbot.waitExposed(flow)
    for chip, tip in (("Aim", "<qt>+10 &lt;b&gt;</qt>"), ("Range", "<qt>Short</qt>")):
        QTest.mouseMove(flow, flow.chip_rect(chip).center())
        qtbot.waitUntil(lambda tip=tip: flow.toolTip() == tip, timeout=60_000)
    flow.show_pieces("Hit")
    assert flow.toolTip() == ""


def test_a_chip_that_is_cut_short_gives_its_whole_text_in_the_tooltip(qtbot):
    theme.apply("dark", 13)
    flow = Flow()
    qtbot.addWidget(flow)
    flow.setFixedWidth(80)
    flow.show_pieces(Chip("Blessed by the Countess herself +10"))
    flow.show()
    qtbot.waitExposed(flow)
    QTest.mouseMove(flow, flow.chip_rect("Blessed").center())
    qtbot.waitUntil(lambda: flow.toolTip() == "<qt>Blessed by the Countess herself +10</qt>", timeout=60_000)
