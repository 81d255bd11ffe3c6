"""One person's browser, with a verb for each thing that they do there.

Labels match in part and in any case; a compiled pattern matches as it is.
"""

import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
MOST_TABS = 120

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TALL_PHONE = {**PHONE, "viewport": {"width": 390, "height": 844}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TV = {"viewport": {"width": 1920, "height": 1080}}

# Lets a test wait until the page has had a reply to all that it asked, and has drawn it.
SETTLED = """
const open = new Map();
let wake = () => {};
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {
  if (!open.has(this)) {
    open.set(this, new Set());
    this.addEventListener("message", ({data}) => {
      const {n, prompts = []} = JSON.parse(data);
      open.get(this).delete(n);
      prompts.forEach((_, at) => open.get(this).add(n + 1 + at));
    });
    for (const event of ["message", "close"]) this.addEventListener(event, () => wake());
  }
  open.get(this).add(JSON.parse(frame).n);
  send.call(this, frame);
};
const asking = () => [...open].some(([socket, asked]) => socket.readyState === 1 && asked.size);
window.settled = async () => {
  for (let quiet = 0; quiet < 3; quiet = asking() ? 0 : quiet + 1) {
    // Drawing frames while the server works would only slow it.
    if (asking()) await new Promise(resolve => setTimeout(wake = resolve, 200));
    await new Promise(requestAnimationFrame);
  }
};
"""

# A control that is half scrolled under a floating bar is measured again once it is scrolled to.
_VIOLATIONS = """async runOnly => {
  const {violations} = await axe.run({runOnly, elementRef: true, resultTypes: ["violations"]});
  const small = violations.find(({id}) => id === "target-size");
  const places = [...document.querySelectorAll("*")].map(one => [one, one.scrollTop]);
  for (const {element} of small?.nodes.splice(0) ?? []) {
    element.scrollIntoView({block: "center"});
    const again = await axe.run(element, {runOnly: "target-size"});
    small.nodes.push(...again.violations.flatMap(({nodes}) => nodes));
  }
  if (small) for (const [one, top] of places) one.scrollTop = top;
  return violations;
}"""


def new_context(browser, kind, **options):
    context = browser.new_context(**kind, **{"reduced_motion": "reduce", **options})
    context.set_default_timeout(10_000)
    context.add_init_script(SETTLED)
    return context


class Device:
    def __init__(self, browser, kind, context=None, **options):
        self._context = context or new_context(browser, kind, **options)
        self.context_was_used = False
        self.page = self._context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._logged)

    @property
    def context(self):
        """The browser's profile. A test that asks for it may change it, so no other gets it."""
        self.context_was_used = True
        return self._context

    def _logged(self, message):
        # The browser itself logs every refusal and lost connection, which the page handles.
        handled = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not handled:
            self.errors.append(message.text)

    def settle(self):
        self.page.evaluate("settled()")
        return self

    @property
    def front(self):
        """What can be touched: the dialog on top, or else the page."""
        dialogs = self.page.locator("dialog[open]")
        return dialogs.last if dialogs.count() else self.page.locator("body")

    def button(self, label, on=None):
        within = self.panel(on) if on else self.front
        return within.get_by_role("button", name=label)

    def panel(self, title):
        """The card with this title. An exact title wins over a part."""
        exact = self.page.get_by_role("article", name=title, exact=True)
        return (exact if exact.count() else self.page.get_by_role("article", name=title)).first

    def tap(self, label, on=None):
        """Taps a button, perhaps on the panel titled `on`. An exact label wins over a part."""
        self.settle()
        button = self.button(label, on)
        self._unfold_to(button, on)
        if button.count() != 1:
            button.first.wait_for()
            exact = self.button(_whole(label), on)
            button = exact if exact.count() else button
        button.first.click()
        return self.settle()

    def _unfold_to(self, wanted, on):
        """Unfolds the compact card titled `on`, or else the rare moves, to find `wanted`."""
        if wanted.count():
            return
        within = self.panel(on) if on else self.front
        folded = within.locator(f"{'.unfolder' if on else '.more-ways'}[aria-expanded=false]")
        if folded.count():
            folded.first.click()

    def reach(self, control):
        """Presses Tab until a control has the focus, and gives the keyboard."""
        self.settle()
        control.wait_for(state="attached")
        for _ in range(MOST_TABS):
            if control.evaluate("control => control === document.activeElement"):
                return self.page.keyboard
            self.page.keyboard.press("Tab")
        raise AssertionError(f"The keyboard cannot reach {control}.")

    def key(self, label, on=None):
        """As `tap`, by keyboard alone."""
        self.reach(self.settle().button(label, on).first).press("Enter")
        return self.settle()

    def key_dice(self, *faces):
        """Types what real dice show and sends the form, by keyboard alone."""
        boxes = self.settle().front.locator(".faces input")
        if not boxes.count():
            self.reach(self.front.get_by_label("I rolled real dice").first).press("Space")
        for place, text in enumerate(faces):
            self.reach(boxes.nth(place)).type(text)
        self.settle().page.keyboard.press("Enter")
        return self.settle()

    def menu(self, label, on=None):
        """Picks from the table's menu, or from that of the panel or item named `on`.

        A laptop's menu leaves out the pages that are in its top bar, so those are opened there.
        """
        in_bar = self.settle().page.locator(".top-bar").get_by_role("link", name=label, exact=True)
        if not on and in_bar.count():
            in_bar.click()
            return self.settle()
        self.tap(f"More for {on}" if on else "Menu")
        row = self.page.get_by_role("button", name=label, include_hidden=True)
        for group in self.front.locator("details.menu-group").filter(has=row).all():
            group.locator("summary").click()
        return self.tap(label)

    def unfold(self, summary):
        """Opens something folded: "Answer for Sam", a form's "More", the guide."""
        self.front.locator("summary:visible").filter(has_text=summary).first.click()
        return self.settle()

    def tab(self, name):
        """On a phone: Play, Table or Story."""
        self.page.get_by_role("navigation", name="Views").get_by_role("button", name=name).click()
        return self

    def pick(self, *labels, among=None):
        """Picks options, or switches yes-or-no fields. `among` is the field's label."""
        for label in labels:
            self.settle()
            within = self.front.get_by_role("group", name=among) if among else self.front
            choices = within.locator(".choice:visible")
            named = choices.filter(has=self.page.locator(".choice-label", has_text=label))
            named.first.wait_for()
            exact = choices.filter(has=self.page.locator(".choice-label", has_text=_whole(label)))
            (exact if exact.count() else named).first.click()
        return self.settle()

    def field(self, label):
        front = self.front
        boxes = front.get_by_role("textbox", name=label)
        return boxes.or_(front.get_by_role("combobox", name=label)).first

    def fill(self, label, text):
        """Types in a text or number field."""
        self.field(label).fill(str(text))
        return self

    def real_dice(self, *faces):
        """Types what real dice show: one text for each dice field of the form, in order."""
        self.settle().front.get_by_label("I rolled real dice").first.check()
        for place, text in enumerate(faces):
            self.front.locator(".faces input").nth(place).fill(text)
        return self

    def confirm(self):
        """Sends the open form, or else the prompt's, and fails if that is refused."""
        front = self.settle().front
        front.locator(".confirm button:visible").first.click()
        self.settle()
        refusals = self.page.locator(".problem, .lack, .warning").all_text_contents()
        assert not refusals, refusals
        return self

    def note(self, text):
        self.field("Note").fill(text)
        return self.tap("Send the note")

    def undo(self):
        self.settle().page.locator(".tool.undo").click()
        return self.confirm()

    def line(self, text):
        return self.page.locator(".story .line").filter(has_text=text)

    def expect_story(self, text):
        expect(self.line(text).last).to_be_attached()
        return self

    def expect_text(self, text, on=None):
        within = self.panel(on) if on else self.page
        if on:
            self.settle()._unfold_to(within.get_by_text(text), on)
        expect(within.get_by_text(text).locator("visible=true").first).to_be_visible()
        return self

    def expect_accessible(self):
        """Fails on anything that axe-core holds against WCAG 2.2 AA."""
        if not self.settle().page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate(_VIOLATIONS, WCAG_AA)
        faults = [(v["id"], n["html"], n["failureSummary"]) for v in found for n in v["nodes"]]
        assert not faults, "\n".join(map(str, faults))
        return self

    def screenshot(self, path):
        self.settle().page.screenshot(path=path)
        return self


def _whole(label):
    return re.compile(f"^{re.escape(label)}$".replace("/", r"\/")) if type(label) is str else label
