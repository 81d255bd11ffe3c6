"""Character sheets to print, one to a page, made from the panels that a screen shows."""

from collections.abc import Iterator, Sequence

from tableside.dice.faces import die_name
from tableside.engine.panels import (
    Badge,
    Block,
    Box,
    Counter,
    Item,
    Listing,
    Panel,
    Prose,
    Track,
    Tray,
)
from tableside.engine.plugin.game import Game
from tableside.engine.referee import Referee
from tableside.engine.seat import Seat, Viewer
from tableside.log.line import Handful
from tableside.table.journal.paper import paper, tag


def cast_panels(referee: Referee, marks: frozenset[str]) -> list[Panel]:
    viewer = Viewer(Seat(name="", role="screen"), marks)
    sections = (referee.sections.made(place, viewer) for place in referee.sections.places())
    return [panel for made in sections if made for panel in made.panels if panel.area == "cast"]


def as_sheets(panels: Sequence[Panel], title: str, game: Game) -> Iterator[str]:
    kicker = title if title == game.title else f"{game.title} · {title}"
    sheets = [_sheet(panel, kicker) for panel in panels]
    return paper(game, title, sheets or [tag("p", "This table has no characters yet.")])


def _sheet(panel: Panel, kicker: str) -> str:
    blocks = "".join(
        f"<section>{tag('h3', block.label)}{drawn}</section>"
        for block in panel.blocks
        if (drawn := _block(block))
    )
    return (
        f'<article class="sheet">{tag("p", kicker, "kicker")}{tag("h2", panel.title)}'
        f"{tag('p', panel.subtitle)}{tag('p', _badges(panel.badges), 'aside')}"
        f'<div class="blocks">{blocks}</div></article>\n'
    )


def _block(block: Block) -> str:
    match block:
        case Counter():
            most = "" if block.max is None else f" of {block.max}"
            value = tag("span", str(block.value), "box")
            return f"<p>{value}{most} {tag('small', block.hint)}</p>"
        case Track():
            return f"<p>{''.join(map(_box, block.boxes))}</p>{tag('p', block.hint, 'aside')}"
        case Tray():
            remarks = " · ".join(filter(None, (_badges(block.badges), block.hint)))
            empty = '<span class="box"></span>' * block.room
            dice = "".join(map(_handful, block.handfuls))
            return f"<p>{dice}{empty}</p>{tag('p', remarks, 'aside')}"
        case Listing() if block.items:
            return f"<ul>{''.join(map(_item, block.items))}</ul>"
        case Prose():
            return tag("p", block.text, "words")
    return ""


def _box(box: Box) -> str:
    label = box.label or (f"d{box.die}" if box.die else " ")
    return tag("span", f"✕ {label}" if box.marked else label, "box marked" if box.marked else "box")


def _handful(handful: Handful) -> str:
    faces = (die_name(die.size) if die.face is None else str(die.face) for die in handful.dice)
    return tag("small", handful.label) + " " + "".join(tag("span", face, "box") for face in faces)


def _item(item: Item) -> str:
    value = " ".join(filter(None, (item.value, *(f"d{size}" for size in item.dice))))
    small = tag("small", item.detail) + tag("small", _badges(item.badges))
    return f"<li><span>{tag('span', item.text)}{small}</span>{tag('b', value)}</li>"


def _badges(badges: Sequence[Badge]) -> str:
    return " · ".join(badge.text for badge in badges)
