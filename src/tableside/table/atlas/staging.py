"""From the atlas into play: a scene at a location, and a Face as opposition."""

from collections.abc import Iterator

from tableside.engine.forms.fields import LONG_TEXT, SHORT_TEXT
from tableside.engine.offer import Step
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.record import EVERYONE, GM_ONLY
from tableside.refusal import Refusal
from tableside.table.atlas.book import plain
from tableside.table.atlas.editing import hand_out, showing, tell
from tableside.table.atlas.labels import has_role
from tableside.table.atlas.records import Page, Piece
from tableside.table.scenes import SceneGuide, start_scene
from tableside.text.phrases import shorten


def set_scene(game: Game, location: Page, play: Play) -> None:
    """Shows the Description, the Aspect, and each Face's name and concept. Secrets stay back."""
    if location.kind != "location":
        raise Refusal(f"{location.name} is not a location.")
    if play.exists(Step):
        raise Refusal("The table is in the middle of something. Finish it, or call it off, first.")
    faces = [
        page
        for page in play.all(Page)
        if page.within == location.id and page.kind == "face" and not page.secret
    ]
    shown = [showing(location, _open(location, "description", "aspect"))]
    shown += [showing(face, _open(face, "concept")[:1]) for face in faces]
    hand_out([play.put(page) for page in shown], play)
    play.revealed = True

    aspects = list(_aspects(location))
    told = [plain(location.pieces[n].text) for n in _open(location, "description")]
    told += [f"Aspect: {aspect}" for aspect in aspects]
    told += [" – ".join(filter(None, (face.name, _concept(face)))) for face in faces]
    start_scene(play, location.name, "\n".join(told)[:LONG_TEXT])
    if game.set_aspect:
        for aspect in aspects:
            game.set_aspect(play, aspect)
    if guide := [_line(piece) for piece in shown[0].pieces if not piece.shown]:
        play.put(SceneGuide(text="\n".join(guide)[:LONG_TEXT]))
    tell(play, EVERYONE, f"Now in the atlas: {location.name}.", location)


def oppose(game: Game, face: Page, play: Play) -> None:
    if face.kind != "face":
        raise Refusal(f"{face.name} is not a Face.")
    if game.oppose is None:
        raise Refusal(f"{game.title} has no opposition to make.")
    made = game.oppose(play, face.name, _concept(face))
    if made.hidden:
        tell(play, GM_ONLY, f"{face.name} is ready as opposition.", face)
        return
    hand_out([play.put(showing(face, _open(face, "concept")[:1]))], play)
    play.revealed = True
    tell(play, EVERYONE, f"{face.name} stands in the way.", face, aside=False)


def _open(page: Page, *roles: str) -> list[int]:
    """The places of the pieces with these roles that the players have, or may have."""
    pieces = enumerate(page.pieces)
    return [
        n for n, piece in pieces if has_role(piece, *roles) and (piece.shown or not piece.secret)
    ]


def _concept(face: Page) -> str:
    places = _open(face, "concept")
    return shorten(plain(face.pieces[places[0]].text), SHORT_TEXT) if places else ""


def _aspects(location: Page) -> Iterator[str]:
    """One to a line."""
    for place in _open(location, "aspect"):
        for line in plain(location.pieces[place].text).split("\n"):
            if aspect := shorten(line.lstrip("-•+ "), SHORT_TEXT):
                yield aspect


def _line(piece: Piece) -> str:
    return f"{piece.label}: {plain(piece.text)}" if piece.label else plain(piece.text)
