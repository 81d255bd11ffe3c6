"""Firefox, driven by Mozilla's Marionette client, since Debian packs no driver for Selenium."""

import shutil
from contextlib import contextmanager

from marionette_driver.marionette import Marionette

# Marionette's own preferences turn off updates, telemetry and the like.
PREFERENCES = {
    # The server is reached by its number, and no other host can be found.
    "network.dns.disabled": True,
    "ui.prefersReducedMotion": 1,
    # No spare process is started for a tab that will never be opened.
    "dom.ipc.processPrelaunch.enabled": False,
}
# The browser's own toolbar would keep its window wider than a phone.
NO_TOOLBAR = 'document.documentElement.style.minWidth = 0; gNavToolbox.style.display = "none";'


class FirefoxWindow:
    def __init__(self, browser, handle):
        self._browser, self._handle = browser, handle

    @property
    def _driver(self):
        if self._browser.window != self._handle:
            self._browser.switch_to_window(self._handle)
        return self._browser

    def go(self, url):
        self._driver.navigate(url)

    def reload(self):
        self._driver.refresh()

    def run(self, script, *arguments):
        return self._driver.execute_script(script, arguments, sandbox=None)

    def resize(self, width, height):
        with self._driver.using_context("chrome"):
            self._driver.execute_script(NO_TOOLBAR)
        self._driver.set_window_rect(width=width, height=height)


@contextmanager
def firefox(folder):
    """Gives a function that opens two windows. The second is private, so they share no storage."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Install firefox-esr."
    browser = Marionette(
        app="fxdesktop",
        bin=program,
        port=0,
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        browser.start_session()
        handles = [browser.current_window_handle, browser.open("window", private=True)["handle"]]
        yield lambda: FirefoxWindow(browser, handles.pop(0))
    finally:
        browser.cleanup()
