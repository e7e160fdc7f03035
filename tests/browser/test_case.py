"""The player's case: its bar of buttons, its beep, and its still in another page's preview."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Reader, published
from tests.browser.looks import at_size
from tests.support import sites
from tests.support.russian import in_russian

# Dresses the player for each state, and names what has moved, overlaps or does not fit.
MISPLACED = """(player) => {
  const bar = player.querySelector(".iskra-bar"), places = new Map(), faults = new Set();
  const states = [
    ["idle"], ["idle", "kept"], ["loading"], ["running"], ["input"], ["ready"],
    ["ready", "stopped"], ["failed"], ["idle"],
  ];
  for (const [state, mark] of states) {
    player.dataset.state = state;
    for (const each of ["kept", "stopped"]) player.toggleAttribute(`data-${each}`, each === mark);
    let { left: edge, right: end } = bar.getBoundingClientRect();
    for (const part of [...bar.children].filter((each) => each.checkVisibility())) {
      const { left, right, top } = part.getBoundingClientRect(), name = part.dataset.action;
      if (left < edge - 0.1 || right > end + 0.1) faults.add(`${name} overlaps`);
      edge = right;
      if (!name) continue;
      if (!places.has(name)) places.set(name, `${[left, right, top]}`);
      if (places.get(name) !== `${[left, right, top]}`) faults.add(`${name} moves`);
      if (part.scrollWidth > part.clientWidth) faults.add(`${name} spills`);
    }
    const plate = bar.querySelector(".iskra-plate");
    if (getComputedStyle(plate).overflow === "visible") faults.add("the lamp can spill");
  }
  return [...faults];
}"""
# A browser leaves the promise of a sound that it refuses unsettled.
REFUSE_ONE_BEEP = """() => {
  const { resume } = AudioContext.prototype, { start } = OscillatorNode.prototype;
  window.heard = 0;
  AudioContext.prototype.resume = function () {
    AudioContext.prototype.resume = resume;
    this.suspend();
    return new Promise(() => {});
  };
  OscillatorNode.prototype.start = function () {
    this.addEventListener("ended", () => heard++);
    start.call(this);
  };
}"""


@pytest.fixture(scope="module")
def russian_tab(browser, tmp_path_factory):
    """In the starter's theme, with previews."""
    features = ["navigation.instant", "navigation.instant.preview"]
    theme = {"name": "material", "language": "ru", "font": False, "features": features}
    project = in_russian(sites.Site(tmp_path_factory.mktemp("project")), **theme)
    settings = (project.root / "mkdocs.yml").read_text("utf-8")
    project.write("mkdocs.yml", f"{settings}site_url: !ENV SITE_URL\n")
    project.write("docs/index.md", "# Клуб\n\n[Сыграть](guess.md)\n")
    with (
        published(project.root, tmp_path_factory.mktemp("site")) as site,
        browser.new_context() as context,
    ):
        yield Reader(context, site)


def assert_buttons_keep_their_places(reader):
    for width in (320, 390, 520, 700, 1400):
        with at_size(reader, width, 800):
            assert reader.player.evaluate(MISPLACED) == [], width


def test_buttons_keep_their_places_in_every_state(lab):
    assert_buttons_keep_their_places(lab("dice/"))


def test_they_do_in_russian_too(russian_tab):
    assert_buttons_keep_their_places(russian_tab.load("guess/"))


def test_a_second_click_on_undo_takes_back_a_second_answer_of_a_stored_game(lab):
    reader = lab("echo/").run()
    reader.answer("ONE", "TWO", "THREE")
    reader.follow("about/").follow("echo/")
    expect(reader.player).to_have_attribute("data-kept", "")
    place = reader.part("[data-action=undo]").bounding_box()
    bar = reader.part(".iskra-bar")
    spot = {"x": place["x"] + 5 - bar.bounding_box()["x"], "y": 15}
    for gone in ("THREE", "TWO"):
        bar.click(position=spot)
        expect(reader.screen).not_to_contain_text(gone)
        reader.wait("input")
    reader.sees("GOT 1 ONE")


def test_a_refused_beep_does_not_silence_the_next(newcomer):
    reader = newcomer.load("devices/").run()
    reader.page.evaluate(REFUSE_ONE_BEEP)
    reader.answer("1")
    assert reader.page.evaluate("heard") == 0
    reader.answer("1")
    reader.page.wait_for_function("heard > 0")


def test_in_an_instant_preview_the_player_is_a_still(russian_tab):
    reader = russian_tab.load("")
    reader.requests.clear()
    reader.page.get_by_role("link", name="Сыграть").hover()
    reader.sees("УГАДАЙТЕ ЧИСЛО")
    reader.screen.dispatch_event("click")  # the pointer must stay on the link, or the preview goes
    expect(reader.part(":is(button, textarea):visible")).to_have_count(0)
    reader.wait("idle")
    assert [url for url in reader.requests if "diskpack" in url or ".dsk" in url] == []
    assert reader.errors == []
