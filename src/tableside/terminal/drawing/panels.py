"""Panels and their blocks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.text import Text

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
from tableside.engine.sheet import Budget, Buttons, Rows, Sheet, SlotRow, Slots, Writing
from tableside.table.atlas.excerpts import for_the_gm
from tableside.table.pictures.blocks import PictureBlock
from tableside.table.zones.block import ZoneMap
from tableside.terminal.drawing import dice, zones
from tableside.terminal.drawing.text import Lines, flowed, joined, side_by_side, styled, wrapped

_MOST_PIPS = 20
_SHORT_LABEL = 4
_COLUMN = 52


def card(panel: Panel, width: int, *, unfolded: bool = True) -> Lines:
    """Draws a panel. Blocks that a game folds away are left out unless `unfolded`."""
    badges = _badges([*panel.badges, Badge("hidden", "dim")] if panel.secret else panel.badges)
    title = joined((styled(panel.title, "heading"), badges, styled(panel.subtitle, "dim")), "  ")
    shown = [b for b in panel.blocks if unfolded or not getattr(b, "folded", False)]
    body: Lines = []
    for small, blocks in groupby(shown, lambda block: isinstance(block, Counter | Track | Tray)):
        if small:
            body += flowed((_gauge(block, hinted=True) for block in blocks), width - 2, "   ")
        else:
            body += [line for block in blocks for line in _block(block, width - 2)]
    edge = styled("│ ", panel.mood or "rule")
    return (wrapped(title, width) if title else []) + [edge + line for line in body]


def cards(panels: Sequence[Panel], width: int) -> Lines:
    """Draws panels in as many columns as fit, adding each to the shortest column."""
    count = max(1, min(width // _COLUMN, len(panels)))
    each = (width + 2) // count - 2
    columns: list[Lines] = [[] for _ in range(count)]
    for panel in panels:
        min(columns, key=len).extend([*card(panel, each), Text()])
    return side_by_side(columns, [each] * count)[:-1]


def whole_sheet(sheet: Sheet, width: int) -> Lines:
    """Draws each group of a sheet as a card, under what is left to spend."""
    badges = [*sheet.badges, Badge("hidden", "dim")] if sheet.secret else sheet.badges
    above = joined((_badges(badges), styled(" · ".join(sheet.left), "mixed")))
    groups = [Panel(one.title, "cast", one.blocks, subtitle=one.hint) for one in sheet.groups]
    return [*(wrapped(above, width) if above else []), *cards(groups, width)]


def glance(panel: Panel) -> list[Text]:
    """Draws only a panel's numbers, for when there is no room for the rest."""
    parts: list[Text] = []
    for block in panel.blocks:
        if isinstance(block, ZoneMap):
            parts += zones.progress(block)
        elif isinstance(block, Track) and any(len(box.label) > _SHORT_LABEL for box in block.boxes):
            marked = [_box(box) for box in block.boxes if box.marked]
            parts += [joined((block.label, *marked))] if marked else []
        else:
            parts.append(_gauge(block))
    first, *rest = [*filter(None, parts)] or [Text()]
    title = "" if panel.area == "stage" else f"{panel.title}:"
    return [joined((styled(title, "accent"), first)), *rest] if first else []


def _gauge(block: Block, *, hinted: bool = False) -> Text:
    match block:
        case Counter():
            parts = [_count(block)]
        case Track():
            parts = [_box(box) for box in block.boxes]
        case Tray():
            room = styled("·" * min(block.room, _MOST_PIPS) if hinted else "", "dim")
            held = dice.drawn(handful for handful in block.handfuls if handful.dice)
            parts = [
                *(held or [Text("" if hinted and block.hint else "none")]),
                room,
                _badges(block.badges),
            ]
        case _:
            return Text()
    return joined((block.label, *parts, styled(block.hint if hinted else "", "dim")))


def _count(counter: Counter) -> Text:
    value, most = counter.value, counter.max
    number = styled(f"{value}/{most}" if most else str(value), "bold")
    places = max(value, most or 0)
    if counter.look == "number" or value < 0 or places > _MOST_PIPS:
        return number
    pips = Text.assemble(("●" * value, counter.mood or "accent"), ("○" * (places - value), "dim"))
    return joined((pips, number))


def _box(box: Box) -> Text:
    label = box.label or (die_name(box.die) if box.die else "")
    if box.marked:
        return styled(f"[■{label and ' '}{label}]", box.mood or "heading")
    return styled(f"[{label or ' '}]", box.mood or "dim")


def _block(block: Block, width: int) -> Lines:
    label = styled(f"{block.label}:" if block.label else "", "dim")
    match block:
        case Prose():
            words = for_the_gm(block.text) if block.html else block.text
            text = joined((label, styled(words, block.mood)))
            return wrapped(text, width) if block.text else []
        case Listing(items=()):
            return (
                wrapped(joined((label, styled(block.empty, "dim"))), width) if block.empty else []
            )
        case Listing(look="chips"):
            first, *rest = map(_item, block.items)
            return flowed((joined((label, first)), *rest), width, " · ")
        case Listing():
            rows = [row for item in block.items for row in wrapped(_item(item), width, "• ")]
            return [label, *rows] if label else rows
        case PictureBlock():
            return wrapped(styled(f"[Picture: {block.label or 'not described'}]", "dim"), width)
        case ZoneMap():
            return zones.listed(block, width)
    return _sheet_block(block, label, width)


def _sheet_block(block: Block, label: Text, width: int) -> Lines:
    match block:
        case Writing():
            return wrapped(joined((label, block.text or styled("–", "dim"))), width)
        case Rows():
            items = tuple(row.item for row in block.rows)
            return _block(Listing(block.label, items, empty="none"), width)
        case Slots():
            ranks = [_rank(rank) for rank in block.ranks if rank.names or rank.room]
            lines = filter(None, (label, *ranks, styled(block.warning, "mixed")))
            return [row for line in lines for row in wrapped(line, width)]
        case Budget():
            spent = f"{block.spent} of {block.total}, {block.balance}"
            return wrapped(joined((label, spent, styled(block.warning, "mixed"))), width)
        case Buttons() if block.text:
            return wrapped(joined((label, block.text)), width)
    return []


def _rank(rank: SlotRow) -> Text:
    slots = [*(f"[{name.text}]" for name in rank.names), *("[ ]" for _ in range(rank.room))]
    return joined((styled(rank.label, "bold"), *slots))


def _item(item: Item) -> Text:
    return joined(_parts(item))


def _parts(item: Item) -> Iterator[Text]:
    yield styled(f"{item.text}:" if item.value[:1].isalpha() else item.text, item.mood)
    yield styled(item.value, "bold")
    for size, run in groupby(item.dice):
        count = len(list(run))
        yield styled(f"{count if count > 1 else ''}{die_name(size)}", "accent")
    if item.badges:
        yield _badges(item.badges)
    if item.detail:
        yield styled(f"– {item.detail}", "dim")


def _badges(badges: Iterable[Badge]) -> Text:
    return joined(styled(f"‹{badge.text}›", badge.mood or "accent") for badge in badges)
