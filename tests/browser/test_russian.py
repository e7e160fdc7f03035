"""The player and the explorer of a Russian site, under a policy that allows nothing inline."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Site
from tests.browser.test_hosts import POLICY, under_policy
from tests.support import sites
from tests.support.russian import english_in, in_russian

WORDS = """root => [root, ...root.querySelectorAll(":not(noscript, [lang=en] *)")]
  .flatMap((part) => [
    ...[...part.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...["aria-label", "title", "alt", "placeholder"].map((name) => part.getAttribute(name) ?? ""),
    getComputedStyle(part, "::before").content.match(/".*"/)?.[0] ?? "",
    getComputedStyle(part, "::after").content.match(/".*"/)?.[0] ?? "",
  ])"""
STICKING_OUT = """bar => [...bar.querySelectorAll("button")].filter((button) =>
  button.getBoundingClientRect().right > bar.getBoundingClientRect().right + 0.5
    || button.scrollWidth > button.clientWidth
).map((button) => button.textContent)"""


@pytest.fixture(scope="module")
def russian_site(tmp_path_factory):
    built = in_russian(sites.Site(tmp_path_factory.mktemp("russian"))).build()
    with under_policy(Site("", built.output), POLICY) as site:
        yield site


def test_the_player_speaks_russian(visit, russian_site):
    reader = visit(russian_site).load("guess/").run()
    expect(reader.part("[data-subtitles]")).to_be_hidden()
    reader.click("subtitles")
    expect(reader.part("[data-subtitles]")).to_contain_text("Guess the number")
    expect(reader.part("[data-speed-control]")).to_contain_text("шагов в секунду")
    heard = set()

    def meets(selector, text):
        expect(reader.part(selector)).to_contain_text(text)
        heard.update(reader.player.evaluate(WORDS))

    reader.click("keypad")
    reader.halt()
    meets("[data-halted-at]", "Останов: строка 30")
    reader.edit("10 GOTO X\n")
    meets("[data-faults]", "GOTO: здесь ожидается номер строки, а не X")
    reader.edit("10 DIM A(2):A(3)=1\n")
    meets("[data-game-text]", "Ошибка 18: значение или индекс вне допустимых пределов")
    meets("[data-game-text]", "(индекс 3 выходит за пределы A(2))")
    reader.click("shelf")
    meets("[data-shelf]", "Ваша копия")
    reader.part("input[type=file]").set_input_files(
        {"name": "я.ж", "mimeType": "text/plain", "buffer": b"?"}
    )
    meets("[data-notice]", "Не удалось открыть я.ж: это не диск")
    assert english_in(text.replace(".dsk", "").replace(".bas", "") for text in heard) == set()


def test_a_failed_download_is_explained_in_russian(visit, russian_site):
    reader = visit(russian_site)
    reader.page.context.route("**/*.wasm", lambda route: route.fulfill(status=503))
    reader.load("guess/").click("run")
    expect(reader.part("[data-failure-text]")).to_contain_text("сайт ответил ошибкой 503")


def test_the_explorer_speaks_russian(visit, russian_site):
    page = visit(russian_site).load("guess/").page
    page.locator("[data-action=explore]").click()
    expect(page.locator("[data-place]")).to_contain_text("дорожка")
    expect(page.locator("[data-meanings]")).to_contain_text("246 байт")
    assert english_in(page.locator(".diskpack-sectors").evaluate(WORDS)) == set()


def test_the_bar_fits_a_phone(visit, russian_site):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    reader = visit(russian_site, **phone).load("guess/")
    for step in (reader.run, reader.halt, reader.page.reload):
        step()
        reader.settle()
        for width in (390, 360):
            reader.page.set_viewport_size({"width": width, "height": 740})
            assert reader.part(".iskra-bar").evaluate(STICKING_OUT) == [], width


def test_without_its_catalogue_the_player_works_in_english(visit, russian_site):
    reader = visit(russian_site)
    asked = []
    reader.page.route("**/words/ru.json", lambda route: (asked.append(route), route.abort()))
    reader.load("guess/").run()
    expect(reader.part("[data-speed-control]")).to_contain_text("steps a second")
    assert asked
