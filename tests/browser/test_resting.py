"""A machine with nothing to do is not woken, and one that never stops is kept within bounds.

Wakings are counted rather than timed: a slow computer can only make fewer of them.
"""

import re

import pytest
from playwright.sync_api import expect

# The worker can wake itself only by a timer or by a message to itself.
COUNT_WAKINGS = """async () => {
  const { setTimeout } = self, { postMessage } = MessagePort.prototype;
  let wakings = 0;
  self.setTimeout = (...values) => (wakings++, setTimeout(...values));
  MessagePort.prototype.postMessage = function (data) { wakings++; postMessage.call(this, data); };
  await new Promise((resolve) => setTimeout(resolve, 500));
  self.setTimeout = setTimeout;
  MessagePort.prototype.postMessage = postMessage;
  return wakings;
}"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def wakings_in_half_a_second(reader):
    return reader.worker().evaluate(COUNT_WAKINGS)


def test_a_machine_that_waits_for_a_line_or_a_key_sleeps(lab):
    reader = lab("loops/").run()
    assert wakings_in_half_a_second(reader) == 0
    reader.answer("3")
    reader.wait("key")
    assert wakings_in_half_a_second(reader) == 0
    reader.keyboard.type("k")
    reader.sees("KEY K")


def test_a_program_that_polls_as_it_works_naps_between_polls(lab):
    reader = lab("loops/").run()
    reader.enter("4")
    reader.sees("LOOPING")
    assert 0 < wakings_in_half_a_second(reader) < 40
    reader.keyboard.type("k")
    reader.sees("KEY K")


@pytest.mark.parametrize("loop", ["1", "2", "4"])
def test_a_hidden_machine_stops_and_then_goes_on(lab, loop):
    reader = lab("loops/").run()
    reader.enter(loop)
    reader.page.evaluate(SET_HIDDEN, True)
    wakings_in_half_a_second(reader)  # the news is on its way
    assert wakings_in_half_a_second(reader) == 0
    reader.page.evaluate(SET_HIDDEN, False)
    assert wakings_in_half_a_second(reader) > 0


def test_the_game_left_behind_stops(lab):
    reader = lab("loops/").run()
    reader.enter("1")
    assert wakings_in_half_a_second(reader) > 0
    reader.follow("echo/")
    wakings_in_half_a_second(reader)
    assert wakings_in_half_a_second(reader) == 0


def test_endless_printing_leaves_the_page_alive_and_bounded(lab):
    reader = lab("loops/").run()
    reader.click("transcript")
    reader.click("run")
    reader.enter("2")
    roll = reader.part("[data-panel=transcript] [data-roll]")
    expect(roll).to_contain_text("Earlier output was dropped")
    reader.halt()
    assert len(roll.text_content()) < 201_000
    assert reader.part("*").count() < 600
    numbers = [int(number) for number in re.findall(r"ROW (\d+)", reader.screen.inner_text())]
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def test_a_key_is_echoed_without_waiting_for_any_timer_or_frame(newcomer):
    newcomer.page.clock.install()
    newcomer.load("echo/").run()
    newcomer.page.clock.pause_at(newcomer.page.evaluate("Date.now() / 1000 + 5"))
    newcomer.worker().evaluate("self.setTimeout = () => {}")
    newcomer.keyboard.type("Q")
    newcomer.sees("SAY? Q")
