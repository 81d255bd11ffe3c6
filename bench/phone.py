"""Joining and playing on a slow phone: python -m bench.phone [GAME ...] (build the client first).

The phone has an empty cache, a CPU that Chromium slows, and a link of 1.6 Mbit/s down, 750 kbit/s
up and 150 ms for a round trip. Times are by the page's clock, to the end of the frame that shows
the result.
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from bench.campaign import SIZES, furnished
from bench.slow_link import SlowLink
from tableside.engine.plugin.installed import game_names
from tests.browser.device import PHONE, Device
from tests.browser.server import Server

DOWN, UP = 1.6e6, 750e3
ROUND_TRIP_MS = 150
TYPING_MS = 3000

# Types a name as the form appears, and notes when the form, the table and each tap's answer show.
_STOPWATCH = """typing => {
  const drawn = () => new Promise(done => requestAnimationFrame(() => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(0);
  }));
  let changed = () => {};
  const shown = selector => new Promise(done => {
    changed = () => document.querySelector(selector) && done();
  }).then(drawn);
  const everything = {subtree: true, childList: true, characterData: true};
  new MutationObserver(changes => changed(changes)).observe(document, everything);
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    const message = JSON.parse(frame);
    if (message.token) this.addEventListener("message", ({data}) => {
      if (window.tap) tap.bytes += data.length;
    });
    window.tap?.sent.push(message.do);
    send.call(this, frame);
  };
  window.joined = (async () => {
    const form = await shown("#name");
    const name = document.querySelector("#name");
    for (const letter of "Sam") {
      name.value += letter;
      name.dispatchEvent(new Event("input"));
      await new Promise(done => setTimeout(done, typing / 3));
    }
    const submitted = performance.now();
    name.form.requestSubmit();
    const table = await shown(".screen") - submitted;
    // Words for a screen reader, and dice that are still bouncing, are no part of the answer.
    const isAnswer = ({target}) => {
      const element = target.closest ? target : target.parentElement;
      return element && !element.closest("head, .unseen, .tumbling, .story");
    };
    changed = changes => {
      if (window.tap && changes.some(isAnswer)) tap.answered = drawn();
    };
    addEventListener("click", ({timeStamp, isTrusted}) => {
      if (isTrusted) window.tap ??= {at: timeStamp, sent: [], bytes: 0, answered: drawn()};
    }, true);
    return {form, table};
  })();
}"""
_LAST_TAP = """async () => {
  await settled();
  const {at, sent, bytes, answered} = window.tap;
  window.tap = undefined;
  return {ms: await answered - at, sent, bytes};
}"""
# What a player in a hurry taps: the first of these that is on the screen.
_CONTROLS = (
    "[aria-invalid] .choice",
    ".confirm button",
    ".step.mine .way",
    ".action-bar .offer",
)


class Phone:
    def __init__(self, browser, slowdown):
        self.device = Device(browser, PHONE, reduced_motion="no-preference")
        self.page = self.device.page
        self.page.set_default_timeout(60_000)
        self._session = self.device.context.new_cdp_session(self.page)
        self._session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms(self):
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")

    def join(self, link, typing):
        self.page.add_init_script(f"({_STOPWATCH})({typing})")
        self.page.goto(link, wait_until="commit")
        return self.page.evaluate("joined")

    def next_control(self):
        front = self.device.settle().front
        for blank in front.locator(":is(input, textarea)[aria-invalid]:visible").all():
            blank.fill("2")
        controls = (self.device.settle().front.locator(f"{one}:visible") for one in _CONTROLS)
        return next((found.first for found in controls if found.count()), None)

    def tap(self, control):
        """Gives the time beyond one round trip and its bytes, and what the page sent."""
        control.scroll_into_view_if_needed()
        # A tap that comes sooner would be taken for half of a double tap.
        self.page.wait_for_timeout(450)
        box = control.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.wait_for_timeout(3 * ROUND_TRIP_MS)  # Asking sooner would compete with the page.
        tap = self.page.evaluate(_LAST_TAP)
        network = ROUND_TRIP_MS + tap["bytes"] * 8000 / DOWN if tap["sent"] else 0
        return tap["ms"] - (network if tap["ms"] > network else 0), tap["sent"]


def plain(field):
    """Gives the least answer that a field takes."""
    picks = [option["value"] for option in field.get("options", ())]
    if field["kind"] == "some-of":
        return picks[: field["min"]]
    return picks[0] if picks else {"text": "A bell", "integer": field.get("min")}.get(field["kind"])


class Gm:
    def __init__(self, server, table):
        self._server, self._random = server, Random(1)
        self.table = table.save(server.data)
        self._path = f"/api/tables/{self.table}"
        self._token = server.ask(f"{self._path}/gm", server.host_key, {})["token"]
        self.invite = server.ask(f"{self._path}/links", self._token)["invite"]

    def act(self, *weights):
        """Takes one of the GM's own offers of these weights, at random. It may be refused."""
        offers = self._server.ask(f"{self._path}/view", self._token)["offers"]
        own = [one for one in offers if one["weight"] in weights and one["group"] == "play"]
        if own:
            offer = self._random.choice(own)
            fields = (one for one in offer.get("fields", ()) if one.get("default") is None)
            body = {"offer": offer["id"], "answers": {one["name"]: plain(one) for one in fields}}
            self._server.call(f"{self._path}/actions", self._token, body)


def play(phone, gm, count):
    for _ in range(count):
        gm.act("prompt")
        phone.page.wait_for_timeout(ROUND_TRIP_MS)
        if control := phone.next_control():
            yield phone.tap(control)
        else:
            gm.act("prompt", "move")


def row(browser, server, link, game, times, options):
    cells = [game, "Usual" if times == 1 else "Large"]
    for typing in (0, TYPING_MS):
        gm, phone = Gm(server, furnished(game, times)), Phone(browser, options.slowdown)
        before = link.down.bytes
        joined = phone.join(f"{link.url}/#join={gm.table}.{gm.invite}", typing)
        cells.append("{form:.0f} + {table:.0f} = {0:.0f}".format(sum(joined.values()), **joined))
        if not typing:
            cells += [f"{(link.down.bytes - before) / 1000:.0f}", f"{phone.cpu_ms():.0f}"]
            phone.device.context.close()
    phone.page.wait_for_timeout(1500)  # The player reads the scene, while its art and terms arrive.
    taps = list(play(phone, gm, options.taps))
    spans, sent = [ms for ms, _ in taps], [kind for _, kinds in taps for kind in kinds]
    cells.append(f"{statistics.median(spans):.0f}, {max(spans):.0f}")
    cells.append(f"{len(taps)}, {sent.count('act')}, {sent.count('preview')}")
    assert not phone.device.errors, phone.device.errors
    phone.device.context.close()
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--slowdown", type=float, default=4, help="of the phone's CPU")
    parser.add_argument("--taps", type=int, default=16, help="at most, at each table")
    options = parser.parse_args()
    print(
        "| Game | Size | Form + table with no pause, ms | KB | CPU, ms | With 3 s of typing, ms "
        "| A tap beyond the network: median, slowest, ms | Taps, actions, previews |\n"
        "|---|---|--:|--:|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        server = Server(Path(scratch))
        try:
            link = SlowLink(server.port, down=DOWN, up=UP, round_trip=ROUND_TRIP_MS / 1000)
            for game in options.games:
                for times in SIZES:
                    print(row(browser, server, link, game, times, options), flush=True)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
