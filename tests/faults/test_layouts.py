"""A game that a TOML formatter has been over, or that has a slip in its setup."""

import re

import pytest
import tomli
import tomli_w

from saves.errors import Damaged
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from tests.faults.support import SECRET, answers, game, play, refusal

PLAYED = ["run", f"secret={SECRET}", "run"]


def keys_reversed(text):
    return re.sub(r"(?m)(?:^\w+ = .*\n)+", lambda m: "".join(m[0].splitlines(True)[::-1]), text)


def sub_tables(text):
    return "# For the next evening\n" + tomli_w.dumps(tomli.loads(text)).replace(
        "events = [\n", "events = [  # in order\n"
    )


def event_tables(text):
    def table(found):
        events = tomli.loads(found[2])["events"]
        below = "".join(f"[[step.events]]\n{tomli_w.dumps(event)}" for event in events)
        return found[1] + found[3] + below

    return re.sub(r"(\[\[step]]\n(?:.+\n)*?)(events = .*\n)((?:.+\n)*)", table, text)


LAYOUTS = {
    "aligned": lambda text: re.sub(r"(?m)^(\w+) = ", r"\1   =\t", text),
    "tight": lambda text: text.replace(" = ", "="),
    "indented": lambda text: text.replace("\n", "\n  "),
    "single quotes": lambda text: text.replace('"', "'"),
    "quoted keys": lambda text: re.sub(r"(?m)^(\[*)(\w+)", r'\1"\2"', text),
    "spaced headings": lambda text: re.sub(r"(?m)^(\[+)(\w+)", r"\1 \2 ", text),
    "keys reversed": keys_reversed,
    "sub-tables": sub_tables,
    "event tables": event_tables,
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def laid_out(folder, layout):
    """A game's path, its text up to the last step, and that step."""
    path = game(folder, *PLAYED)
    path.write_text(text := layout(path.read_text()))
    assert answers(path) == ["run", SECRET, "run"]
    last = list(re.finditer(r"""\[\[ ?["']?step["']? ?]]""", text))[-1].start()
    return path, text[:last], text[last:]


@pytest.mark.slow
@every_layout
def test_a_cut_in_the_last_step_keeps_all_the_text_before_it(folder, layout):
    path, before, last = laid_out(folder, layout)
    for cut in range(1, len(last.rstrip()), 3):
        path.write_text(before + last[:cut])
        found = plan_recovery(path)
        assert (found.steps, found.text.rstrip()) == (2, before.rstrip()), cut
    found.keep()
    play(path, "run")
    assert answers(path) == ["run", SECRET, "run"]


@every_layout
@pytest.mark.parametrize("spoilt", ["stop", "st ep", "\0"])
def test_a_spoilt_heading_is_damage_and_costs_only_its_own_step(folder, layout, spoilt):
    path, before, last = laid_out(folder, layout)
    path.write_text(before + last.replace("step", spoilt, 1))
    found = plan_recovery(path)
    assert (found.steps, found.text.rstrip()) == (2, before.rstrip())


@every_layout
def test_a_damaged_line_of_the_record_is_not_quoted(folder, layout):
    path, before, last = laid_out(folder, layout)
    path.write_text(before.replace(SECRET, f"{SECRET}\n") + last)
    with pytest.raises(Damaged, match="line") as raised:
        GameFile.open(path)
    assert "butler" not in str(raised.value)


def test_comments_among_the_steps_and_in_a_spoilt_setup_are_kept(folder):
    path = game(folder, "run", "run")
    text = path.read_text().replace("[[step]]", "# We broke for tea\n[[step]]")
    path.write_text(text.replace("tires = false", "tires = no")[:-20])
    plan_recovery(path).keep()
    assert (answers(path), path.read_text().count("# We broke for tea")) == (["run"], 2)
    assert path.read_text().startswith("# For the next evening")


@every_layout
def test_a_slip_in_the_setup_above_a_whole_record_gets_its_line_and_cure(command, folder, layout):
    path, before, last = laid_out(folder, layout)
    path.write_text(slipped := before.replace("false", "no", 1) + last)
    line = before[: before.index("false")].count("\n") + 1
    for name in ("play", "check", "recover"):
        message = refusal(command(name, path))
        assert f"line {line}:" in message
        assert message.endswith("Write true or false, in small letters.")
    assert path.read_text() == slipped


def test_a_setup_saved_in_a_code_page_is_no_damage(command, folder):
    path = game(folder, "run")
    path.write_bytes(path.read_text().replace("The long run", "Погоня", 1).encode("cp1251"))
    assert refusal(command("play", path)).endswith("Save the file as UTF-8.")
