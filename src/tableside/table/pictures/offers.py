"""Portraits, scene art, handouts, and showing a picture to everyone.

A seat has these offers once it has a picture to use, so a table without any pays nothing for them.
"""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice
from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play, watch
from tableside.engine.record import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    Audience,
    Character,
    Record,
    has_sheet,
)
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.table.pictures.appearances import appearance_of, has_appearance
from tableside.table.pictures.asking import ask_area, ask_picture, has_pictures, own_pictures
from tableside.table.pictures.carrying import LONGEST_ALT
from tableside.table.pictures.records import (
    Appearance,
    Background,
    BackgroundPicture,
    NotePicture,
    OnShow,
    Picture,
    PictureArea,
    PictureHandout,
    SceneArt,
)
from tableside.table.zones.secrecy import attach


def portrait_offers(who: Record, sight: Sight) -> Iterator[Offer]:
    if has_appearance(who) and (has_pictures(sight) or appearance_of(who.id, sight).picture):
        form = partial(_ask_portrait, who)
        by = who.id if isinstance(who, Character) else GM
        label = f"Portrait of {who.called}"
        yield Offer("portrait", label, by, form=form, about=who.id, unlisted=has_sheet(who))


def art_offers(sight: Sight) -> Iterator[Offer]:
    if has_pictures(sight):
        yield Offer("scene-art", "Set the scene’s art", GM, form=_ask_art, unlisted=True)


def picture_offers(sight: Sight) -> Iterator[Offer]:
    """Yields what a browser has on the Pictures page, once a picture is tapped."""
    if has_pictures(sight):
        offer = partial(Offer, unlisted=True)
        yield offer("show-picture", "Show a picture to everyone", GM, form=_ask_show)
        yield offer("handout", "Hand out a picture", GM, form=_ask_handout)
        yield offer("describe-picture", "Name or describe a picture", ANYONE, form=_ask_words)
        yield offer("delete-picture", "Delete a picture", ANYONE, form=_ask_delete, grave=True)


def handout_offers(handout: PictureHandout, sight: Sight) -> Iterator[Offer]:
    do = partial(_show_handout, handout)
    yield Offer("show-handout", f"Show {handout.called} to everyone", GM, do, about=handout.id)


def show_offers(show: OnShow, sight: Sight) -> Iterator[Offer]:
    help = "It leaves every screen, and stays on the table as a handout."
    yield Offer("take-down", "Take the picture down", GM, _take_down, about=show.id, help=help)


def show(picture: str, alt: str, play: Play) -> None:
    """Puts a picture on every screen, by way of a handout that stays when it is taken down.

    A private handout of the same picture is left alone if it has words of its own.
    """
    usable = (
        one
        for one in play.all(PictureHandout)
        if one.audience == EVERYONE or (not one.title and one.alt in ("", alt))
    )
    there = next((one for one in usable if one.picture == picture), None)
    handout = there or PictureHandout(picture=picture)
    _show_handout(play.put(structs.replace(handout, alt=handout.alt or alt)), play)


def tell_with_picture(play: Play, picture: str, alt: str) -> None:
    """Puts a picture on the line that was just told. It does not let anyone see the picture."""
    play.lines[-1] = structs.replace(play.lines[-1], picture=picture, alt=alt)


def add_to_note(play: Play, picture: str, alt: str) -> None:
    tell_with_picture(play, picture, alt)
    play.put(NotePicture(picture=picture, audience=play.lines[-1].audience))


def _ask_portrait(who: Record, ask: Ask) -> Effect:
    look = appearance_of(who.id, ask.sight)
    picture, alt = ask_picture(ask, look.picture, look.alt, none="No portrait")
    ask.confirm = "Save the portrait"
    crop = (
        ask_area(ask, look.crop if picture == look.picture else PictureArea())
        if picture
        else PictureArea()
    )
    return partial(_set_portrait, who, structs.replace(look, picture=picture, alt=alt, crop=crop))


def _set_portrait(who: Record, look: Appearance, play: Play) -> None:
    if look.id or look.picture:
        look = attach(play, look)
        play.whisper(look.audience, f"{play.who} changed {who.called}’s portrait.", style="aside")


def _ask_art(ask: Ask) -> Effect:
    art = ask.sight.first(SceneArt) or SceneArt(picture="")
    picture, alt = ask_picture(ask, art.picture, art.alt, none="No art")
    return partial(_set_art, structs.replace(art, picture=picture, alt=alt))


def _set_art(art: SceneArt, play: Play) -> None:
    if art.picture:
        play.put(art)
        play.announce(f"{play.who} set the scene’s art.", style="aside")
        tell_with_picture(play, art.picture, art.alt)
    elif art.id:
        play.remove(art)
        play.announce(f"{play.who} took the scene’s art away.", style="aside")


def _ask_show(ask: Ask) -> Effect:
    return partial(show, *ask_picture(ask))


def _show_handout(handout: PictureHandout, play: Play) -> None:
    for old in play.all(OnShow):
        play.remove(old)
    play.change(handout, audience=EVERYONE)
    play.put(OnShow(handout=handout.id))
    play.revealed = True
    play.announce(f"{play.who} showed a picture.")
    tell_with_picture(play, handout.picture, handout.alt)


def _take_down(play: Play) -> None:
    play.remove(play.only(OnShow))
    play.announce(f"{play.who} took the picture down.", style="aside")


def _ask_handout(ask: Ask) -> Effect:
    picture, alt = ask_picture(ask)
    title = ask.text("title", "Title")
    players = [Choice(one, one.name) for one in ask.sight.all(Seat) if one.role == "player"]
    to = ask.some_of("to", "Only to", players, help="With nobody chosen, it is for everyone.")
    audience: Audience = (GM, *(seat.id for seat in to)) if to else EVERYONE
    if not to and ask.yes_no("secret", "Hidden from the players"):
        audience = GM_ONLY
    return partial(
        _hand_out, PictureHandout(picture=picture, alt=alt, title=title, audience=audience)
    )


def _hand_out(handout: PictureHandout, play: Play) -> None:
    play.put(handout)
    play.whisper(handout.audience, f"{play.who} handed out {handout.called}.")
    tell_with_picture(play, handout.picture, handout.alt)


def _ask_own(ask: Ask) -> Picture:
    choices = [Choice(one, one.name, one.alt) for one in own_pictures(ask.sight)]
    return ask.one_of("picture", "Picture", choices)


def _ask_words(ask: Ask) -> Effect:
    picture = _ask_own(ask)
    name = ask.text("name", "Name", default=picture.name, required=True, limit=SHORT_TEXT)
    alt = ask.text("alt", "What it shows", default=picture.alt, limit=LONGEST_ALT)
    return partial(_describe, structs.replace(picture, name=name, alt=alt))


def _describe(picture: Picture, play: Play) -> None:
    play.put(picture)
    play.whisper(picture.audience, f"{play.who} described a picture.", style="aside")


def _ask_delete(ask: Ask) -> Effect:
    ask.remark("It goes from wherever it is shown. Undo brings it back.")
    return partial(_delete, _ask_own(ask))


def _delete(picture: Picture, play: Play) -> None:
    play.whisper(picture.audience, f"{play.who} deleted a picture.", style="aside")
    for source in play.all(BackgroundPicture):
        if source.picture == picture.id:
            play.delete(play.get(Background, source.background))
    notes = [one for one in play.all(NotePicture) if one.picture == picture.id]
    for readers in dict.fromkeys(one.audience for one in notes):
        # The line names the picture, which makes its readers' screens ask for it again.
        play.whisper(readers, f"{play.who} took the picture off a note.", style="aside")
        tell_with_picture(play, picture.id, "")
    # A handout with no title is only the picture again, so neither is a further loss to warn of.
    handouts = [one for one in play.all(PictureHandout) if one.picture == picture.id]
    play.concluded.update([picture.id], (one.id for one in handouts if not one.title))
    for record in (*notes, picture):
        play.delete(record)


def _end_hidden_show(
    play: Play, before: PictureHandout | None, after: PictureHandout | None
) -> None:
    """Stops showing a handout that has been hidden.

    Otherwise, revealing the handout later would cover every screen again.
    """
    if after and after.audience != EVERYONE:
        for shown in play.all(OnShow):
            if shown.handout == after.id:
                play.remove(shown)


END_HIDDEN_SHOW = watch(PictureHandout, _end_hidden_show)
