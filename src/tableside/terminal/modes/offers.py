"""Menus of a seat's offers, and which offers go in which."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from msgspec import UNSET
from rich.text import Text

from tableside.engine.view import OfferView
from tableside.refusal import Refusal
from tableside.table.scenes.offers import SCENES_WAIT
from tableside.table.seat_api import OpenStep
from tableside.terminal.drawing import odds
from tableside.terminal.drawing.text import Lines, joined, styled, wrapped
from tableside.terminal.modes.form import Form
from tableside.terminal.modes.form_lines import rule_of
from tableside.terminal.modes.menu import Action, Menu
from tableside.terminal.modes.mode import Keys
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.seat_session import SeatSession
from tableside.text.phrases import listed

_GROUPS = ("play", "override", "table", "edit", "undo")
_WEIGHTS = ("prompt", "option", "move", "quiet")


class Offers(Menu):
    """Some of a seat's offers, with odds beside those that need no more answers."""

    def __init__(
        self,
        name: str,
        session: SeatSession,
        choose: Callable[[SeatSession], Iterable[OfferView]],
        take: Callable[[OfferView], None],
        *,
        search: bool = True,
    ) -> None:
        super().__init__(name, (), search=search)
        self._session = session
        self._choose = choose
        self._take = take
        self.refresh()

    @property
    def offer(self) -> OfferView | None:
        row = self._picker.row
        return self._offers.get(row.key) if row else None

    def keys(self) -> Keys:
        return {"Enter": "choose", "→": "look first", "Esc": "back", "?": "help"}

    def character(self) -> str:
        return self.offer.character if self.offer else ""

    def refresh(self) -> None:
        self._offers = {offer.key: offer for offer in self._choose(self._session)}
        actors = len({offer.actor for offer in self._offers.values()}) > 1
        actors &= self._session.viewer.is_gm or len(self._session.viewer.seat.characters) > 1
        self._picker.rows = [self._row(offer, actors) for offer in self._offers.values()]

    def explain(self, width: int) -> Lines:
        return Form(self._session, self.offer, lambda: None).explain(width) if self.offer else []

    def draw(self, width: int, height: int) -> Lines:
        if not any(offer.help for offer in self._offers.values()):
            return super().draw(width, height)
        rule = wrapped(rule_of(self.offer), width, "  ") if self.offer else []
        return super().draw(width, height - 2) + [*rule, Text(), Text()][:2]

    def _row(self, offer: OfferView, actors: bool) -> PickerRow[Action]:
        session = self._session
        subject = session.called(offer.about) if offer.about != offer.character else ""
        known = offer.weight in ("prompt", "option") or subject[:20] in offer.label
        hint = f"for {offer.behalf}" if offer.behalf else "" if known else subject
        actor = offer.actor or (session.game.gm if session.viewer.is_gm else "")
        chance = cache(partial(self._chance, offer))
        take = partial(self._take, offer)
        if self._search:
            hints = (offer.actor if offer.actor not in offer.label else "", hint)
            return PickerRow(
                offer.key, take, offer.label, " · ".join(filter(None, hints)), aside=chance
            )
        return PickerRow(offer.key, take, offer.label, hint, actor if actors else "", aside=chance)

    def _chance(self, offer: OfferView) -> Text:
        if not (offer.asks and offer.weight in ("prompt", "option")):
            return Text()
        preview = self._session.preview(offer, {})
        ready = all(field.fallback() is not UNSET for field in preview.fields)
        return odds.headline(preview.odds.headline) if ready and preview.odds else Text()


class AllOffers(Offers):
    """All of a seat's offers. The GM also finds those that must wait, and is told why."""

    def __init__(self, session: SeatSession, take: Callable[[OfferView], None]) -> None:
        super().__init__("Everything", session, all_offers, take)

    def refresh(self) -> None:
        super().refresh()
        if self._session.viewer.is_gm and self._session.steps:
            labels = "Start a new scene", "End the session"
            waiting = [PickerRow[Action](label, _must_wait, label, "not now") for label in labels]
            self._picker.rows = [*self._picker.rows, *waiting]


def _must_wait() -> None:
    raise Refusal(SCENES_WAIT)


class Moves(Offers):
    """What the screen shows when nothing else is open. It never closes."""

    def __init__(self, session: SeatSession, take: Callable[[OfferView], None]) -> None:
        super().__init__("", session, main_offers, take, search=False)

    def title(self) -> Text:
        session = self._session
        asked = any(offer.weight == "prompt" for offer in self._offers.values())
        steps = self._steps()
        if session.scene:
            return styled(f"Preparing {session.called(session.scene) or 'scenes'}", "heading")
        if session.referee.settings.paused:
            return styled("The game is paused", "heading")
        if not steps:
            claiming = self.offer and self.offer.verb == "claim"
            return styled("Who will you play?" if claiming else "What happens next?", "heading")
        names = dict.fromkeys(self._who(w.who, w.by) for step in steps for w in step.waiting)
        alone = asked and all(name == "you" or name in steps[0].title for name in names)
        waiting = "your move" if alone else f"waiting for {listed(names)}"
        return joined((styled(steps[0].title, "heading"), waiting), " · ")

    def _steps(self) -> list[OpenStep]:
        """Gives the open steps, starting with those that wait for this seat."""
        ours, steps = self._session.viewer.marks, self._session.steps
        return sorted(steps, key=lambda step: ours.isdisjoint(w.by for w in step.waiting))

    def keys(self) -> Keys:
        keys = {"Tab": "table", "n": "note", "r": "roll", "u": "undo", "m": "more", "w": "seat"}
        if self._session.scene:
            keys = {"b": "other scenes", "Tab": "table", "u": "undo", "m": "more"}
        first = {"Space": "hurry the bots"} if self._session.bot_is_due else {"Enter": "choose"}
        return {**first, **keys, "?": "help", "q": "quit"}

    def draw(self, width: int, height: int) -> Lines:
        if self._offers:
            situation = next((step.situation for step in self._steps()), "")
            above = wrapped(styled(situation, "dim"), width, "  ")[:2] if situation else []
            return above + super().draw(width, height - len(above))
        words = "Nothing to do just now."
        if any(offer.behalf and offer.weight == "prompt" for offer in self._session.offers):
            words = "Press w to take their seat, or m to answer for them."
        return wrapped(styled(words, "dim"), width, "  ")

    def rewind(self) -> None:
        self._picker.at, self._picker.sought = "", None

    @property
    def others(self) -> list[str]:
        """The labels of the optional answers."""
        options = (offer for offer in self._offers.values() if offer.weight == "option")
        return list(dict.fromkeys(offer.label for offer in options))

    @property
    def only_prompt(self) -> OfferView | None:
        prompts = [offer for offer in self._offers.values() if offer.weight == "prompt"]
        return prompts[0] if len(prompts) == 1 else None

    def _chosen(self, row: PickerRow[Action]) -> None:
        self._picker.at, self._picker.sought = row.key, None
        row.item()

    def _who(self, who: str, by: str) -> str:
        session = self._session
        seat = session.referee.players.get(by)
        if seat and seat.id != session.viewer.seat.id:
            return who if seat.name == who else f"{who} ({seat.name})"
        own = by in session.viewer.marks and who != "anyone"
        return "you" if own and len(session.viewer.seat.characters) <= 1 else who


def main_offers(session: SeatSession) -> list[OfferView]:
    """Gives a seat's prompts, then its moves. A player with no character first picks one."""
    viewer, offers = session.viewer, session.offers
    if session.scene:
        whole = (one for one in offers if one.about in ("", session.scene) or one.weight == "move")
        # What makes things comes first, so that a stray Enter does not start the scene.
        return sorted(
            (one for one in whole if one.group != "undo"), key=lambda o: o.group != "edit"
        )
    if not viewer.is_gm and not session.referee.sight(viewer).played_by(viewer.seat):
        return [offer for verb in ("claim", "create-character") for offer in _of(verb, offers)]
    cast = any(panel.area == "cast" for panel in session.panels)
    own = [offer for offer in offers if offer.weight != "quiet" and offer.group != "override"]
    main = [offer for offer in _ordered(own) if offer.verb != "claim"]
    if session.steps:
        main = [offer for offer in main if offer.group == "play"]
    return [*_of("resume", offers), *([] if cast else _of("create-character", offers)), *main]


def all_offers(session: SeatSession) -> list[OfferView]:
    """Gives all of a seat's offers, starting with those that the main menu leaves out."""
    main = {offer.key for offer in main_offers(session)}
    shown = (offer for offer in session.offers if offer.verb != "edit" or shows_editor(session))
    return sorted(_ordered(shown), key=lambda offer: offer.key in main)


def shows_editor(session: SeatSession) -> bool:
    """Says whether this seat is shown the general editor. A player has their sheet instead."""
    return session.viewer.is_gm or not session.game.has_sheets


def edit_offers(session: SeatSession) -> list[OfferView]:
    edits = _of("edit", session.offers)
    return sorted(edits, key=lambda offer: not offer.character) + _of("house-rules", session.offers)


def _of(verb: str, offers: Iterable[OfferView]) -> list[OfferView]:
    return [offer for offer in offers if offer.verb == verb]


def _ordered(offers: Iterable[OfferView]) -> list[OfferView]:
    return sorted(offers, key=lambda o: (_WEIGHTS.index(o.weight), _GROUPS.index(o.group)))
