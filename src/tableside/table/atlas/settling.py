"""Settles a piece that was changed both at the table and in its vault."""

from typing import Literal

from msgspec.structs import replace

from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, GM_ONLY
from tableside.refusal import Refusal
from tableside.table.atlas.editing import tell, with_pieces_moved
from tableside.table.atlas.handouts import hand_out
from tableside.table.atlas.records import EarlierWording, Page

Side = Literal["table", "vault", "both"]


def settle(page: Page, piece: int | None, keep: Side, play: Play) -> None:
    """Settles a piece that was changed both at the table and in its vault.

    `piece` is the place of either version. The players get no words that are new to them.
    """
    conflict = next((one for one in page.conflicts if piece in (one.table, one.vault)), None)
    if conflict is None:
        raise Refusal(f"That piece of {page.name} has no other version to settle with.")
    page = replace(page, conflicts=tuple(one for one in page.conflicts if one != conflict))
    if keep != "both":
        kept, dropped = conflict.table, conflict.vault
        if keep == "vault":
            kept, dropped = dropped, kept
        if not page.told_at(kept):
            told = (EarlierWording(kept, one.label, one.text) for one in page.told_at(dropped))
            page = replace(page, earlier=(*page.earlier, *told))
        places = [place for place in range(len(page.pieces)) if place != dropped]
        shorter = replace(page, pieces=tuple(page.pieces[place] for place in places))
        page = with_pieces_moved(page, shorter, {old: new for new, old in enumerate(places)})
    if hand_out([play.put(page)], play):
        tell(play, EVERYONE, f"The atlas has changed: {page.public_name}.", page)
    else:
        tell(play, GM_ONLY, f"Settled a piece of {page.name} in the atlas.", page)
