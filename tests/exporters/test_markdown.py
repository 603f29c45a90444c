from markdown_it import MarkdownIt

from tests.names import AWKWARD
from tracker import exporters, rules
from tracker.cli.script import apply
from tracker.storage import samples
from tracker.storage.fight_file import FightFile


def exported(tmp_path, fight, commands):
    with FightFile.create(tmp_path / "a.fight", fight) as file:
        for command in commands:
            apply(file, command)
        exporters.export(file, tmp_path / "log.md")
    return (tmp_path / "log.md").read_text(encoding="utf-8")


def test_names_come_out_of_a_markdown_reader_as_they_went_in(tmp_path):
    fight = samples.new_fight(rules.game("dark-heresy"), "Test")
    text = exported(tmp_path, fight, [{"do": "add", "name": name} for name in AWKWARD])
    tokens = MarkdownIt().enable("table").parse(text)
    inlines = [token for token in tokens if token.type == "inline"]
    assert {child.type for token in inlines for child in token.children} == {"text", "strong_open", "strong_close"}
    shown = ["".join(child.content for child in token.children) for token in inlines]
    assert all(name in shown and f"{name} joins the fight." in shown for name in AWKWARD)
    assert sum(token.type == "td_open" for token in tokens) == 7 * len(AWKWARD)


def test_the_log_shows_its_arithmetic_and_leaves_out_what_was_undone(tmp_path):
    shot = {"do": "act", "who": "Sable", "action": "Standard Attack", "target": "Lookout", "options": {"distance": 20}}
    shot |= {"dice": {"attack": [24], "defence": [90], "damage": [8]}}
    commands = [{"do": "start"}, shot, {"do": "harm", "who": "Sable", "amount": 7}, {"do": "undo"}, {"do": "end"}]
    text = exported(tmp_path, samples.sample_fight(rules.game("dark-heresy")), commands)
    assert "## Round 1" in text
    assert "needs 54 (BS 44, Single shot +0, Short range +10); typed 1d100 [24]" in text
    assert "Energy 11, Armour −1, Pen +1, Toughness −3 = 8" in text
    assert "takes 7" not in text
