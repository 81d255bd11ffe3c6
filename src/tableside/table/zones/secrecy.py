"""Keeps each attached record's audience in step with those of its anchors.

Someone of the GM's comes into sight with their token, and goes out of sight with their last one.
"""

from typing import TypeVar

from msgspec import structs

from tableside.engine.play import Play, watch
from tableside.engine.record import EVERYONE, GM_ONLY, Audience, Character, Record
from tableside.table.zones.records import Attached, Map, Token, Zone

A = TypeVar("A", bound=Attached)


def attach(play: Play, record: A) -> A:
    """Puts a record down with its proper audience at once, rather than at the end of the action."""
    before = play.find(Attached, record.id) if record.id else None
    if before and isinstance(record, Token) and _sync_character(play, play.put(record)):
        _follow(play, play.get(Record, record.who))
    record = play.put(structs.replace(record, audience=_audience(play, record)))
    if before and before.audience != record.audience:
        _follow(play, record)
    return record


def return_token(play: Play, token: Token) -> None:
    """Attaches the token of someone who stayed on the table while its map was away.

    If they are hidden, so is the token. If they are in sight, a hidden zone does not hide them.
    """
    who = play.find(Character, token.who)
    if _in_the_open(play, token) and who and who.npc and who.hidden:
        attach(play, structs.replace(token, secret=True))
    elif not (token.hidden and play.get(Zone, token.zone).hidden):
        attach(play, token)


def reveal_map(play: Play, map: str) -> None:
    """Shows the players a map and whoever is on it, but for its secret zones and tokens."""
    _set_audience(play, play.get(Map, map), EVERYONE)


def hide_map(play: Play, map: str) -> None:
    _set_audience(play, play.get(Map, map), GM_ONLY)


def _audience(play: Play, record: Attached) -> Audience:
    public = play.public()
    seen = not record.secret and all(public.find(Record, id) for id in record.anchors())
    return EVERYONE if seen else GM_ONLY


def _set_audience(play: Play, record: Record, audience: Audience) -> None:
    if record.audience != audience:
        _follow(play, play.change(record, audience=audience))


def _follow(play: Play, changed: Record) -> None:
    """Passes a change of audience on to everything attached to a record, however indirectly."""
    waiting = [changed.id]
    while waiting:
        anchor = waiting.pop()
        for attached in play.having(Attached, _anchors, anchor):
            record = play.get(Attached, attached.id)
            if (
                isinstance(record, Token)
                and record.zone == anchor
                and _sync_character(play, record)
            ):
                waiting.append(record.who)
            if record.audience != (audience := _audience(play, record)):
                play.change(record, audience=audience)
                waiting.append(record.id)


def _anchors(record: Attached) -> tuple[str, ...]:
    return record.anchors()


def _tokens_of(play: Play, who: Record) -> list[Token]:
    return [token for token in play.having(Token, _anchors, who.id) if token.who == who.id]


def _in_the_open(play: Play, token: Token) -> bool:
    return not token.secret and not play.get(Zone, token.zone).hidden


def _sync_character(play: Play, token: Token) -> bool:
    """Shows or hides whoever a token stands for, and says whether that changed anything."""
    who = play.find(Character, token.who)
    if not who or not who.npc:
        return False
    seen = _in_the_open(play, token) or any(
        _in_the_open(play, one) for one in _tokens_of(play, who)
    )
    return play.change(who, audience=EVERYONE if seen else GM_ONLY) != who


def _changed(play: Play, before: Record | None, after: Record | None) -> None:
    if after is None:
        return
    if isinstance(after, Attached):
        if attached := play.find(Attached, after.id):
            _set_audience(play, attached, _audience(play, attached))
    elif before and before.audience != after.audience:
        now = play.find(Record, after.id)
        if now and now.audience == after.audience:
            _sync_tokens(play, now)
            _follow(play, now)


def _sync_tokens(play: Play, who: Record) -> None:
    """Makes a character's tokens secret when the character is hidden, and public when revealed."""
    tokens = _tokens_of(play, who)
    if any(_in_the_open(play, token) for token in tokens) == who.hidden:
        for token in tokens:
            if not play.get(Zone, token.zone).hidden:
                play.change(token, secret=who.hidden)


KEEP_ATTACHED = watch(Record, _changed)
