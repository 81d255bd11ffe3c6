"""How a starter puts its Pros and threats on the table."""

from tableside.kit import EVERYONE, GM, GM_ONLY, Play

from ..opening import Opening
from ..pro import Pro
from ..threat import Threat, add_threat


def lay_pro(play: Play, pro: Pro, own: str) -> Pro:
    pro = play.put(pro)
    play.put(Opening(text=own, pro=pro.id, holder=pro.id))
    return pro


def lay_opening(play: Play, holder: Pro | None, about: Pro, text: str) -> None:
    """With no `holder` it is Darkness's."""
    play.put(Opening(text=text, pro=about.id, holder=holder.id if holder else GM))


def lay_threat(play: Play, name: str, text: str, dice: int, *, known: bool = False) -> str:
    """The Pros have met a `known` threat before. Any other waits out of sight for its scene."""
    threat = Threat(name=name, text=text, audience=EVERYONE if known else GM_ONLY)
    return add_threat(play, threat, dice, known=known).id
