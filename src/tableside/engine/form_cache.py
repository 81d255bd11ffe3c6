"""Caches the fields of unanswered forms. A view holds hundreds, and an action changes few."""

from collections.abc import Set

from msgspec import Struct

from tableside.engine.forms.fields import Field
from tableside.engine.forms.trial import Trial
from tableside.engine.offer import Offer
from tableside.engine.seat import Seat
from tableside.engine.sections import PlacedOffer
from tableside.engine.sight import Sight


class _Blank(Struct, gc=False):
    offer: Offer
    fields: list[Field]
    reads: set[str]


class FormCache:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], _Blank] = {}

    def fields(self, placed: PlacedOffer, sight: Sight, seat: Seat) -> list[Field]:
        """The fields of an offer's form. `sight` must be new, since its reads are recorded."""
        key = seat.id, placed.key
        blank = self._kept.get(key)
        if blank is None or blank.offer is not placed.offer:
            fields = Trial(placed.offer.form, sight, seat, {}).fields
            blank = self._kept[key] = _Blank(placed.offer, fields, sight.reads.union(placed.reads))
        return blank.fields

    def expire(self, touched: Set[str]) -> None:
        if self._kept:
            self._kept = {k: one for k, one in self._kept.items() if one.reads.isdisjoint(touched)}

    def clear(self) -> None:
        self._kept = {}
