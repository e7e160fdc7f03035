"""Works the player through Selenium, as `tests.browser.driver` does through Playwright."""

from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import FOLLOW_LINK, PATIENCE_MS, UNMOUNTED

FORGET = """async () => {
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    await new Promise((done) => { indexedDB.deleteDatabase(name).onsuccess = done; });
  }
}"""


class Tab:
    def __init__(self, driver, site):
        self.driver = driver
        self.site = site

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, condition):
        # Instant navigation can replace an element between its being found and its being read.
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def part(self, selector):
        return self.until(lambda: self.find(f"iskra-machine {selector}"))[0]

    def text(self, selector="[data-screen]"):
        return self.part(selector).get_property("textContent")

    def load(self, path):
        self.driver.get(path if "://" in path else self.site.url + path)
        return self.settle()

    def follow(self, path):
        self.evaluate(FOLLOW_LINK, self.site.url + path)
        self.until(lambda: not self.find("#left-behind"))
        return self.settle()

    def settle(self):
        self.until(lambda: not self.find(UNMOUNTED))
        return self

    def forget(self):
        self.load("about/").evaluate(FORGET)

    def click(self, action):
        selector = f"[data-action={action}]"
        if self.find(f"[data-panel=tools][hidden] {selector}"):
            self.click("tools")
        button = self.part(selector)
        self.until(button.is_displayed)
        self.evaluate("button => button.scrollIntoView({ block: 'center' })", button)
        button.click()

    def wait(self, *states):
        wanted = states or ("input", "key", "ready")
        self.until(lambda: self.find("iskra-machine")[0].get_dom_attribute("data-state") in wanted)

    def run(self):
        self.click("run")
        self.wait()
        return self

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def answer(self, line):
        self.type(line, Keys.ENTER)
        self.wait()

    def sees(self, text, selector="[data-screen]"):
        self.until(lambda: text in self.text(selector))

    def edit(self, source):
        self.click("editor")
        editor = self.part("[data-editor]")
        self.until(lambda: editor.get_property("value"))
        editor.clear()
        editor.send_keys(source)
        self.click("run-edit")
