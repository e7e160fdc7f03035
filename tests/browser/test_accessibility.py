import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
OUR_MARKUP = "iskra-machine, [class^=diskpack-]"
# The two schemes have the same markup.
RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]
SERIOUS_FINDINGS = """async ([selector, options]) => {
  const { violations } = await axe.run(selector, { ...options, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
RECORD_SPEECH = """log => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const change of changes) heard.push(...[...change.addedNodes].map((n) => n.textContent));
  }).observe(log, { childList: true, subtree: true });
}"""


def test_a_screen_reader_hears_new_output_once(lab):
    reader = lab("echo/")
    live = reader.part("[aria-live]")
    live.evaluate(RECORD_SPEECH)
    reader.run().answer("ONE", "TWO")
    heard = reader.page.evaluate("heard")
    assert heard == ["ECHO  <B>TYPE</B>", "SAY?", "GOT 1 ONE", "SAY?", "GOT 2 TWO", "SAY?"]
    assert reader.screen.evaluate("screen => !screen.closest('[aria-live], [role=log]')")


def test_russian_is_spoken_as_russian_and_followed_by_its_english(lab):
    log = lab("dice/").run().part("[data-speech]")
    expect(log.locator("[lang=ru]")).to_have_text(["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"])
    expect(log.locator("[lang=en]")).to_have_text(["Dice", "How many faces?"])


def test_reduced_motion_stills_the_cursor(lab):
    reader = lab("echo/").run()
    cursor = reader.part(".iskra-cursor")
    animation = "cursor => getComputedStyle(cursor, '::after').animationName"
    assert cursor.evaluate(animation) == "iskra-blink"
    reader.page.emulate_media(reduced_motion="reduce")
    assert cursor.evaluate(animation) == "none"
    assert reader.player.evaluate("player => player.getAnimations({ subtree: true })") == []
    reader.page.emulate_media(reduced_motion="no-preference")


@pytest.mark.parametrize(
    ("scheme", "options"), [("light", {}), ("dark", {"runOnly": RULES_OF_COLOUR})]
)
def test_axe_finds_nothing_serious(visit, classics_site, scheme, options):
    reader = visit(classics_site, color_scheme=scheme, reduced_motion="reduce")

    def assert_clean(selector):
        reader.page.add_script_tag(path=AXE)
        assert reader.page.evaluate(SERIOUS_FINDINGS, [selector, options]) == []

    reader.load("")
    assert_clean(OUR_MARKUP)
    reader.load("games/bagels/").page.locator("[data-line] > a").first.click()
    reader.page.locator(".diskpack-line-bytes button").click()
    expect(reader.page.locator("[data-bytes] [data-picked]")).to_have_count(2)
    assert_clean(OUR_MARKUP)
    reader.run().halt()
    for action in ("keypad", "transcript", "printer", "share"):
        reader.click(action)
    reader.edit("10 PRIMT")
    expect(reader.part("[data-faults] button")).to_be_visible()
    assert_clean("iskra-machine, .diskpack-source [aria-current]")
