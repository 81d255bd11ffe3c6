"""How a form asks for a picture, and for a part of one."""

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice
from tableside.engine.sight import Sight
from tableside.table.pictures.carrying import LONGEST_ALT
from tableside.table.pictures.records import WHOLE, Picture, PictureArea

NO_PICTURE = "none"


def own_pictures(sight: Sight) -> list[Picture]:
    """The pictures that a seat has brought, or for the GM all of them, the newest first."""
    return [one for one in reversed(sight.all(Picture)) if one.size]


def has_pictures(sight: Sight) -> bool:
    return any(one.size for one in sight.all(Picture))


def ask_picture(
    ask: Ask, now: str = "", alt: str = "", *, none: str = "", tucked: bool = False
) -> tuple[str, str]:
    """Asks for `picture` and `alt`. `now` is the present one, and `none` labels having none."""
    own = {one.id: one for one in own_pictures(ask.sight)}
    choices = [Choice(id, one.name, one.alt) for id, one in own.items()]
    if now and now not in own:
        choices.insert(0, Choice(now, "The present picture", alt))
    if none:
        choices.append(Choice("", none, value=NO_PICTURE))
    id = ask.one_of("picture", "Picture", choices, default=now, tucked=tucked, pictures=True)
    if not id:
        return "", ""
    help = "It is read out to those who cannot see the picture."
    usual = alt if id == now else own[id].alt
    return id, ask.text("alt", "What it shows", default=usual, limit=LONGEST_ALT, help=help)


def ask_area(ask: Ask, now: PictureArea) -> PictureArea:
    def number(name: str, least: int, most: int, default: int) -> int:
        help = "In thousandths of the picture."
        return ask.integer(name, name.title(), least, most, default=default, help=help, tucked=True)

    left, top = number("left", 0, WHOLE - 1, now.left), number("top", 0, WHOLE - 1, now.top)
    width = number("width", 1, WHOLE - left, now.width)
    return PictureArea(left, top, width, number("height", 1, WHOLE - top, now.height))
