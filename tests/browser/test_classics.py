"""Every game of the classics site, played by its page's own playthroughs."""

import json
import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import Locator, expect

from iskra import Disk, Machine, Script, Status
from tests.browser.driver import LAPTOP, ROOT, Reader, iskra, rows_of

GAMES = sorted(page.stem for page in (ROOT / "docs/games").glob("*.md"))
SPECIAL_KEY = re.compile(r"\{(\d+)\}")
# Replay waits for a reader's eyes between answers, and gives the same screens at any pace.
HURRY = """times => {
  const { setTimeout } = self, now = performance.now.bind(performance), start = now();
  performance.now = () => start + (now() - start) * times;
  self.setTimeout = (task, delay, ...values) => setTimeout(task, delay / times, ...values);
}"""


@dataclass
class Playthrough:
    block: Locator
    program: str
    seed: int
    answers: list[str]
    ends: bool
    animated: bool


@pytest.fixture(scope="module")
def reader(browser, classics_site):
    with browser.new_context(viewport=LAPTOP) as context:
        reader = Reader(context, classics_site).load("").run()
        reader.worker().evaluate(HURRY, 10)
        yield reader
        assert reader.errors == []
        assert [url for url in reader.requests if not url.startswith(classics_site.url)] == []


def playthroughs(reader, game):
    image = reader.site.image("classics").read_bytes()
    for block in reader.follow("").follow(f"games/{game}/").page.locator("[data-answers]").all():
        data = block.evaluate("block => ({ ...block.dataset })")
        program, seed, answers = data["program"], int(data["seed"]), json.loads(data["answers"])
        machine = Machine(Disk(image), seed=seed)
        machine.load(program)
        machine.run()
        script = Script(machine)
        statuses = [turn.status for turn in (script.start(), *map(script.answer, answers))]
        ends, animated = statuses[-1] is Status.ENDED, Status.POLLING in statuses
        yield Playthrough(block, program, seed, answers, ends, animated)


def type_in(reader, playthrough):
    reader.page.evaluate(
        "seed => history.replaceState(null, '', `?seed=${seed}`)", playthrough.seed
    )
    reader.run().click("restart")  # an earlier test may have left a game under this seed
    reader.wait()
    for answer in playthrough.answers:
        if special := SPECIAL_KEY.fullmatch(answer):
            reader.part(f"[data-special='{special[1]}']").click()
        else:
            reads_a_line = reader.player.get_attribute("data-state") == "input"
            reader.keyboard.insert_text(answer + "\n" * (reads_a_line or not answer))
        reader.wait()


def screen_of_the_command_line(reader, playthrough):
    image, seed = reader.site.image("classics"), f"--seed={playthrough.seed}"
    answers = playthrough.answers
    return rows_of(iskra("run", image, playthrough.program, seed, "--screen", answers=answers))


@pytest.mark.parametrize(
    ("game", "win"), [("bagels", "ФЕРМИ ФЕРМИ ФЕРМИ"), ("pfb", "FERMI FERMI FERMI !!!")]
)
def test_bagels_is_won_with_the_screen_of_the_command_line(reader, game, win):
    playthrough = next(playthroughs(reader, game))
    type_in(reader, playthrough)
    reader.sees(win)
    assert reader.rows() == screen_of_the_command_line(reader, playthrough)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end(reader, game):
    playthrough = next(each for each in playthroughs(reader, game) if each.ends)
    if playthrough.animated:  # only Replay can press a key at one exact poll
        playthrough.block.get_by_role("button", name="Replay").click()
        expect(reader.player).to_have_attribute("data-state", "ready", timeout=180_000)
    else:
        type_in(reader, playthrough)
    *above, prompt = reader.rows()
    assert prompt == ":"
    # The command line gives no closing prompt, which here may have scrolled the top row away.
    expected = screen_of_the_command_line(reader, playthrough)
    assert rows_of("\n".join(above)) in (expected, rows_of("\n".join(expected[1:])))


def test_the_menu_loads_a_game_and_the_subtitles_follow(reader):
    game = reader.follow("").follow("games/bagels/")
    english = game.part("[data-subtitles] > div").all_inner_texts()
    reader.follow("").run().answer("5")
    expect(reader.part("[data-subtitles] > div")).to_have_text(english)
