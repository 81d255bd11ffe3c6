"""One person at a window of either browser. Taps and keys are the browser's own input events.

Every verb waits for what it needs. Labels match in part, and a whole match wins.
"""

import time

from marionette_driver import errors as marionette
from selenium.common import exceptions as selenium

from tests.browser.device import SETTLED

PATIENCE = 30

# The page drew itself again between finding a control and using it, so nothing was done.
REDRAWN = (
    selenium.StaleElementReferenceException,
    selenium.ElementClickInterceptedException,
    marionette.StaleElementException,
    marionette.ElementClickInterceptedException,
)

# Neither driver runs a script before the page's own, so this one runs once the page has loaded.
# The errors are kept in the tab's storage, which outlasts a reload.
_WATCH = """
const keep = error => sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`;
addEventListener("error", event => keep(event.message));
addEventListener("unhandledrejection", event => keep(event.reason));
"""
_SETTLE = f"if (!window.settled) {{ {_WATCH} {SETTLED} }} return window.settled();"

_FIND = """
const [selector, words] = arguments;
const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
const name = one => (one.getAttribute("aria-label") ?? (one.labels?.[0] ?? one).textContent).trim();
const shown = one => one.checkVisibility() && !one.disabled;
const found = [...front.querySelectorAll(selector)].filter(shown);
const one = found.find(one => name(one) === words) ?? found.find(one => name(one).includes(words));
one?.scrollIntoView({block: "center", behavior: "instant"});
return one ?? null;
"""


class Person:
    def __init__(self, window, kind):
        self.window = window
        self._size = kind["viewport"]
        window.resize(**self._size)

    def visit(self, url):
        self.window.go(url)
        self.window.run(_SETTLE)
        self._until(
            lambda: self.window.run("return innerWidth") == self._size["width"], "the right width"
        )
        return self

    def reload(self):
        self.window.reload()
        self.window.run(_SETTLE)
        return self

    def errors(self):
        return self.window.run("return sessionStorage.errors ?? ''").splitlines()

    def text(self):
        """All the words of the page, also those that are folded away."""
        return self.window.run("return document.body.textContent")

    def find(self, selector, words=""):
        return self._until(lambda: self.window.run(_FIND, selector, words), f"{selector} {words}")

    def address_in(self, label):
        address = self.find("input, textarea", label).get_property("value")
        assert address.startswith("http://127.0.0.1:")
        return address

    def tap(self, label, selector="button, a, summary"):
        return self._use(selector, label, lambda control: control.click())

    def pick(self, label):
        return self.tap(label, ".choice")

    def fill(self, label, text, selector="input, textarea"):
        return self._use(selector, label, lambda box: box.send_keys(text))

    def confirm(self):
        return self.tap("", ".confirm button")

    def roll(self, faces):
        """Types what real dice show, and sends the form."""

        def switch_on(label):
            if not self.window.run("return arguments[0].control.checked", label):
                label.click()

        self._use("label", "I rolled real dice", switch_on)
        return self.fill("", faces, ".faces input").confirm()

    def note(self, text):
        return self.fill("Note", text).tap("Send the note").expect_story(text)

    def expect_text(self, text):
        shown = "return document.body.innerText.includes(arguments[0])"
        self._until(lambda: self.window.run(shown, text), text)
        return self

    def expect_story(self, text):
        story = "return [...document.querySelectorAll('.story .line')].map(one => one.textContent)"
        self._until(lambda: any(text in line for line in self.window.run(story)), text)
        return self

    def _use(self, selector, label, how):
        def attempt():
            self.window.run(_SETTLE)
            if control := self.window.run(_FIND, selector, label):
                how(control)
            return control

        self._until(attempt, f"{selector} {label}")
        return self

    def _until(self, attempt, wanted):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if result := attempt():
                    return result
            except REDRAWN:
                pass
            time.sleep(0.05)
        raise AssertionError(f"Never found {wanted!r}.\n{self.errors()}\n{self.text()}")
