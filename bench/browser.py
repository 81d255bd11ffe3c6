"""What the browser client costs its users: python -m bench.browser (build it first).

Times are by the wall clock, on loopback, with the server and every screen on this one machine.
"""

import gzip
import re
import shutil
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tableside.engine.plugin.installed import installed_games
from tableside.server.client import STATIC
from tests.browser.device import LAPTOP, Device
from tests.browser.party import Party
from tests.browser.server import Server

STARTS = 5
TAPS = 30
PHONES = 3

# Notes when a tap lands, and when a new line is drawn: in the story, or on a phone's latest card.
_STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  addEventListener("click", () => { window.tapped = now(); }, true);
  const inSight = document.querySelector(".story .lines").checkVisibility();
  const last = () => document.querySelector(`${inSight ? ".story" : ".latest"} .line:last-child`);
  let seen = last();
  new MutationObserver(() => {
    if (seen !== last()) requestAnimationFrame(() => setTimeout(() => window.drawn?.(now())));
    seen = last();
  }).observe(document.body, {childList: true, subtree: true});
}"""


def reachable(name, pattern, found):
    """Adds a built file to `found`, with all that it leads to by `pattern`."""
    if name not in found:
        path = STATIC / name if name == "index.html" else STATIC / "assets" / name
        found[name] = len(gzip.compress(path.read_bytes()))
        for other in re.findall(pattern, path.read_text(encoding="utf-8")):
            reachable(other, pattern, found)
    return found


def sizes():
    asset = r"([\w-]+-[A-Z0-9]{8}\.(?:js|css|svg))"
    for label, pattern in (
        ("the invite and the table", f"assets/{asset}"),
        ("with every lazy part", asset),
    ):
        yield (
            f"Gzipped, {label}",
            f"{sum(reachable('index.html', pattern, {}).values()) / 1000:.1f} KB",
        )


def first_page(browser, folder):
    laptop = Device(browser, LAPTOP)
    began = time.perf_counter()
    server = Server(folder)
    try:
        laptop.page.goto(f"{server.url}#host={server.host_key}", wait_until="commit")
        laptop.page.evaluate(
            "async () => { while (!document.querySelector('.game')) "
            "await new Promise(requestAnimationFrame); }"
        )
        return (time.perf_counter() - began) * 1000
    finally:
        server.kill()
        laptop.context.close()


def taps(browser, server, game):
    """For each roll on a phone, the time until the last of the screens has drawn it."""
    party = Party(server, partial(Device, browser), game)
    phones = [party.join(f"Player {n}", character=True) for n in range(PHONES)]
    screens = [*phones, party.gm]
    for screen in screens:
        screen.page.evaluate(_STOPWATCH)
    for _ in range(TAPS):
        roller = phones[0].tap("Roll dice").tap("Add a d6").tap("Add a d6")
        for screen in screens:
            screen.page.evaluate("() => { window.next = new Promise(r => window.drawn = r); }")
        roller.front.locator(".confirm button").click()
        time.sleep(0.2)  # Asking the pages any sooner would compete with them.
        last = max(screen.page.evaluate("next") for screen in screens)
        yield last - roller.page.evaluate("tapped")
    for screen in screens:
        screen.context.close()


def spread(times):
    times = list(times)
    return f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


def main():
    print("| Measure | Result |\n|---|---|")
    for label, size in sizes():
        print(f"| {label} | {size} |")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        starts = (first_page(browser, Path(scratch, str(n))) for n in range(STARTS))
        print(f"| Command to the lobby, {STARTS} first starts | {spread(starts)} |")
        server = Server(Path(scratch, "tables"))
        try:
            for name, game in installed_games().items():
                label = f"{game.title}: tap to {PHONES} phones and the GM, {TAPS} rolls"
                print(f"| {label} | {spread(taps(browser, server, name))} |")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
