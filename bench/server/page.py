"""One seat's socket, which sends what the browser's page would send.

tests/browser/test_benchmark_driver.py compares the two.
"""

import asyncio
import uuid

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

MOST_INLINE = 2
MOST_PROMPTS = 8


def text(value) -> str:
    return msgspec.json.encode(value).decode()


async def dial(url):
    return await connect(url, compression=None, ping_interval=None, proxy=None, open_timeout=60)


class Section(msgspec.Struct):
    offers: list[dict] = []


class Message(msgspec.Struct):
    kind: str = msgspec.field(name="is")
    n: int = 0
    sections: dict[str, Section | None] = {}
    preview: dict | None = None
    error: str = ""
    prompts: list[str] = []


decode = msgspec.json.Decoder(Message).decode


def is_prompt(offer):
    return offer["weight"] == "prompt"


def drawn_forms(section):
    """Yields each prompt or option with a form that a page draws, and whether that form is open."""
    by_character = {}
    for offer in section.offers:
        if offer["weight"] in ("prompt", "option") and offer["group"] != "override":
            by_character.setdefault(offer.get("character"), []).append(offer)
    offers = max(by_character.values(), key=lambda some: any(map(is_prompt, some)), default=[])
    prompts = list(filter(is_prompt, offers))
    asking = [offer for offer in prompts if offer["asks"]]
    options = [offer for offer in offers if offer["asks"] and not is_prompt(offer)]
    for offer in asking + ([] if prompts and len(options) > MOST_INLINE else options):
        yield offer, len(asking) <= MOST_INLINE and prompts[:1] == [offer]


def leads_to_a_form(reply):
    """Whether an offer's button shows nothing of its preview, and so need not follow the news."""
    preview = reply.result().preview if reply.done() else None
    fields = preview["fields"] if preview else []
    rolls = any(field["kind"] == "dice" for field in fields)
    return any(not (one["kind"] == "dice" or (rolls and one.get("narration"))) for one in fields)


def first_open(fields, answers):
    for field in fields:
        if not ("default" in field or field["kind"] == "dice" or field["name"] in answers):
            return field
    return None


class Page:
    def __init__(self, socket):
        self.socket, self.sections = socket, {}
        self.changed = asyncio.Event()
        """Is set by each change of the table that this seat hears of."""
        self._asked, self._acting, self._replies = 0, None, {}
        self._previews, self._current = {}, set()
        """The replies for the forms that are drawn, and which of them no news has followed."""

    @classmethod
    async def open(cls, port, table, token):
        page = cls(await dial(f"ws://127.0.0.1:{port}/api/tables/{table}/live"))
        await page.socket.send(text({"token": token}))
        await page._hear(decode(await page.socket.recv(decode=False)))
        page._listener = asyncio.create_task(page._listen())
        return page

    def hang_up(self):
        for waiting in (self._listener, *self._replies.values()):
            waiting.cancel()
        self.socket.transport.abort()

    def offers(self):
        return [offer for section in self.sections.values() for offer in section.offers]

    async def take(self, offer, choose):
        """Fills in an offer's form and sends it. `choose` answers each field with no default."""
        id, answers, reply = offer["id"], {}, None
        if offer["asks"]:
            known = self._previews[id] if id in self._current else None
            if known is None or (not is_prompt(offer) and leads_to_a_form(known)):
                known = await self._preview(id)
            reply = await known
            while reply.preview and (field := first_open(reply.preview["fields"], answers)):
                answers[field["name"]] = choose(field)
                reply = await (await self._preview(id, answers))
        read = {}
        if offer.get("grave"):
            reply = reply or await (await self._preview(id))
            read = {"remarks": reply.preview["remarks"]} if reply.preview else {}
        prompts = MOST_PROMPTS if offer["group"] in ("play", "override") else 0
        action = {"request": uuid.uuid4().hex, "offer": id, "answers": answers}
        return await self.ask("act", prompts=prompts, **action, **read)

    async def ask(self, do, **message):
        return await (await self._tell(do, **message))

    async def _preview(self, id, answers=None, **more):
        look = {"offer": id, "answers": answers or {}, "detail": False, "folded": True}
        return await self._tell("preview", **look, **more)

    async def _tell(self, do, **message):
        """Sends a message, and gives the future of its reply."""
        number = self._asked + 1
        self._asked = number + message.get("prompts", 0)
        self._acting = number if do == "act" else self._acting
        reply = self._replies[number] = asyncio.Future()
        await self.socket.send(text({"do": do, **message, "n": number}))
        return reply

    async def _listen(self):
        try:
            while True:
                await self._hear(decode(await self.socket.recv(decode=False)))
        except ConnectionClosed as error:
            for reply in self._replies.values():
                reply.set_exception(error)

    async def _hear(self, message):
        if message.kind in ("hello", "news"):
            sections = self.sections | message.sections
            self.sections = {key: section for key, section in sections.items() if section}
            self._current = set()
            if self._acting is None:
                await self._redraw()
            self.changed.set()
        elif message.kind == "reply":
            if message.n == self._acting:
                self._acting, self._current = None, set(message.prompts)
                for number, id in enumerate(message.prompts, message.n + 1):
                    self._previews[id] = self._replies[number] = asyncio.Future()
                await self._redraw()
            self._replies.pop(message.n).set_result(message)

    async def _redraw(self):
        known, self._previews = self._previews, {}
        for offer, is_open in (one for s in self.sections.values() for one in drawn_forms(s)):
            id = offer["id"]
            if id in self._current or (id in known and not is_open and leads_to_a_form(known[id])):
                self._previews[id] = known[id]
            else:
                more = {} if is_prompt(offer) else {"closed": True}
                self._previews[id] = await self._preview(id, **more)
                self._current.add(id)
        self._current &= self._previews.keys()
