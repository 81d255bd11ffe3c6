"""The GM's change of the table's definition, and what it does to the sheets."""

from collections.abc import Iterator, Sequence
from functools import partial

from tableside.kit import (
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Effect,
    Item,
    Listing,
    Offer,
    Panel,
    Play,
    Prose,
    Refusal,
    Sight,
    Step,
    Tap,
    counted,
)
from tableside.kit.table import Settings
from tableside.kit.text import listed

from .clocks import clock_named, lay_clocks
from .design.definition import LISTS, Definition, Field, Move, key_of
from .design.files import write_definition
from .design.limits import LONGEST_FILE
from .design.names import Names
from .design.problems import checked
from .design.secrecy import for_players
from .records import Design, Person, PlayersDesign, Secrets, names_at, names_of, text_at
from .results import Choosing, Exploding, Pushing
from .values import offstage_people, refile_everyone, store_of, stored_in

UNNAMED = "Your own game"

_SHEETS = {"character": "characters’ sheets", "opposition": "opposition’s sheets"}
_SEEN_BY = {"": "everyone", "player": "only its player and the GM", "gm": "only the GM"}
_MOST_NAMED = 4


def define_offers(sight: Sight) -> Iterator[Offer]:
    help = "Changes the sheets, clocks and moves. No value on a sheet is lost."
    label = "Change the game’s definition"
    yield Offer("define", label, GM, form=_ask_definition, help=help, unlisted=True)


def trouble_panel(design: Design, sight: Sight) -> Iterator[Panel]:
    """Tells the GM why the definition cannot be played.

    A stored definition can be unplayable if it came in a campaign's file that was edited.
    """
    if design.text and names_of(design.text).definition == Definition():
        try:
            checked(design.text)
        except Refusal as refusal:
            advice = "Sheets keep their values, and are back once you change the definition."
            mend = Item("Change the definition", tap=Tap("define"))
            blocks = (Prose("", f"{refusal} {advice}"), Listing("", (mend,)))
            yield Panel("The game’s definition cannot be played", "stage", blocks, secret=True)


def _ask_definition(ask: Ask) -> Effect:
    ask.confirm = "Apply"
    old = ask.sight.only(Design).text
    text = ask.text("text", "The definition, in TOML", default=old, long=True, limit=LONGEST_FILE)
    if text != old:
        for sentence in consequences(checked(text), ask.sight):
            ask.remark(sentence)
    return partial(define, text)


def define(text: str, play: Play) -> None:
    if text != (design := play.only(Design)).text:
        is_seen = _players_text(text) != text_at(play.public())
        play.change(design, text=text)
        # A table that starts from a saved game is given it by no seat.
        if play.seat:
            sentence = f"{play.who} changed the rules of the game."
            play.whisper(EVERYONE if is_seen else GM_ONLY, sentence, style="aside")


def _players_text(text: str) -> str:
    return write_definition(for_players(names_of(text)))


def follow_definition(play: Play, before: Design | None, after: Design | None) -> None:
    """Brings the table into line with a new definition, whether it was typed or came in a file."""
    if after and not (before and before.text == after.text):
        shown = play.first(PlayersDesign) or play.put(PlayersDesign())
        play.change(shown, text=_players_text(after.text))
        old = names_of(before.text if before else "").definition
        if before:
            _keep_moves_under_way(before, play)
        _retitle(old, names_of(after.text).definition, play)
        lay_clocks(old, names_of(after.text).definition, play)
        refile_everyone(play)


def _retitle(old: Definition, new: Definition, play: Play) -> None:
    """Renames the table along with its game.

    A table is called after its game, unless it was given a title of its own.
    """
    settings = play.first(Settings)
    if settings and old.name != new.name and settings.title in (UNNAMED, old.name):
        play.change(settings, title=new.name or UNNAMED)


def _keep_moves_under_way(before: Design, play: Play) -> None:
    """Keeps the secret parts of each roll under way, which its public step cannot hold."""
    design, kept = play.only(Design), dict[str, Move]()
    old, new = names_of(before.text).moves, names_of(design.text).moves
    for step in play.all(Step):
        if isinstance(step, Exploding | Pushing | Choosing):
            attempt, key = step.rolled.attempt, key_of(step.rolled.attempt.move.name)
            move = before.under_way.get(attempt.id) or old.get(key)
            if move and move != new.get(key):
                kept[attempt.id] = move
    play.change(design, under_way=kept)


def consequences(definition: Definition, sight: Sight) -> list[str]:
    """Says what a definition would do to the table, as the GM's sight shows it."""
    old, new = names_at(sight), Names(definition)
    people = [*sight.all(Person), *offstage_people(sight)]
    secrets = [*sight.all(Secrets), *sight.held_by(*(one.id for one in people))]
    told: list[str] = []
    for side, sheets in _SHEETS.items():
        owners = {one.id: one for one in people if one.side == side}
        holders: list[tuple[str, Person | Secrets]] = [(one.name, one) for one in owners.values()]
        holders += [
            (owners[one.owner].name, one)
            for one in secrets
            if isinstance(one, Secrets) and one.owner in owners
        ]
        if owners:
            told += _of_fields(old.fields[side], new.fields[side], sheets, holders)
    told += _of_clocks(old.definition, definition, sight)
    if gone := [move.name for key, move in old.moves.items() if key not in new.moves]:
        told.append(f"The moves lose {listed(gone)}.")
        if added := [move.name for key, move in new.moves.items() if key not in old.moves]:
            told.append(f"The moves gain {listed(added)}.")
    if sight.exists(Step):
        told.append("A roll that is under way ends by the rules under which it began.")
    return told


def _of_clocks(old: Definition, new: Definition, sight: Sight) -> Iterator[str]:
    after = {key_of(one.was or one.name): one for one in new.clocks}
    by_name = {key_of(one.name): one for one in new.clocks}
    for was in old.clocks:
        if not (clock := clock_named(was.name, sight)):
            continue
        kept = after.get(key_of(was.was or was.name)) or by_name.get(key_of(was.name))
        if kept is None:
            yield f"The clock {clock.name} stays on the table until you delete it."
            continue
        name = clock.name if was.name == kept.name else kept.name
        if name != clock.name:
            yield f"The clock {clock.name} becomes {name}, and keeps its count."
        if was.size != kept.size:
            full = ", and so be full" if clock.filled >= kept.size else ""
            yield f"The clock {name} will have {counted(kept.size, 'segment')}{full}."
        if was.secret != kept.secret:
            yield f"The clock {name} will be seen by {_SEEN_BY['gm' if kept.secret else '']}."


def _of_fields(
    old: Sequence[Field],
    new: Sequence[Field],
    sheets: str,
    holders: Sequence[tuple[str, Person | Secrets]],
) -> Iterator[str]:
    before = {(key_of(one.stored_as), store_of(one)): one for one in old}
    after = {(key_of(one.stored_as), store_of(one)): one for one in new}
    for key, field in before.items():
        if key not in after:
            yield f"{field.name} leaves the {sheets}. Its values are kept, in case it comes back."
    joining = []
    for key, field in after.items():
        held = [(name, one) for name, one in holders if stored_in(one, field) is not None]
        was = before.get(key)
        if was is None and held:
            back = f"with the values that it had for {_named(held)}"
            yield f"{field.name} joins the {sheets}, {back}."
        elif was is None:
            joining.append(field.name)
        elif was.name != field.name:
            yield f"{was.name} becomes {field.name}, and keeps its values."
        if any(getattr(one, "secret", "") != field.secret for _, one in held):
            yield f"{field.name} will be seen by {_SEEN_BY[field.secret]}."
        if field.kind not in ("text", *LISTS):
            values = [(name, stored_in(one, field)) for name, one in held]
            if outside := [pair for pair in values if field.fitted(pair[1]) != pair[1]]:
                yield (
                    f"{field.name} is out of its range for {_named(outside)}. It counts as the "
                    "nearest value in range, and the old one is kept until it is next changed."
                )
    if joining:
        yield f"{listed(joining)} {'joins' if len(joining) == 1 else 'join'} the {sheets}."


def _named(pairs: Sequence[tuple[str, object]]) -> str:
    names = [name for name, _ in pairs]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [counted(len(names) - _MOST_NAMED + 1, "other")]
    return listed(names)
