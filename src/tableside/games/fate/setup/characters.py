"""Making characters and opposition, and keeping their sheets."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Choice,
    Effect,
    Offer,
    Play,
    Sight,
    Strengthen,
)
from tableside.kit.maps import Zone, place_token
from tableside.kit.sheets import start_making
from tableside.kit.text import lines_of

from ..aspect import keep_secret
from ..conflict import Conflict
from ..ladder import rung
from ..rules import ruleset_of
from ..ruleset import Ruleset
from ..sheet import BEST_MINIONS, MOST, Minions, Sheet
from ..skills import Use, spelled
from ..stress import TrackRule

_MINION_QUALITIES = range(1, BEST_MINIONS + 1)
_NAMED_RANKS = range(1, 7)
_USUAL_RANK = 3
_BY_LINE = "One on each line."
_USES: tuple[Use, ...] = ("attack", "block", "move")


def creation_offers(sight: Sight) -> Iterator[Offer]:
    help = "A name is enough. You fill in the rest on their sheet, now or later."
    yield Offer("create-character", "Make a character", ANYONE, form=_ask_character, help=help)
    if sight.sees(GM_ONLY):
        # A conflict's card has the same offer, which also asks for a zone.
        form, unlisted = partial(ask_opposition, None, ""), sight.exists(Conflict)
        yield Offer("create-opposition", "Add opposition", GM, form=form, unlisted=unlisted)


def sheet_offers(sheet: Sheet, sight: Sight) -> Iterator[Offer]:
    if not sheet.minions:
        id, form = sheet.id, partial(_ask_box, sheet)
        yield Offer("mark-box", "Mark or clear a box", id, form=form, about=id, unlisted=True)


def _ask_character(ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    name = ask.text("name", "Name", required=True)
    ask.unlisted = True
    help = f"{_BY_LINE} The first is the high concept, and the second the trouble."
    aspects = lines_of(ask.text("aspects", "Aspects", long=True, help=help, tucked=True))
    sheet = Sheet(name=name, aspects=aspects, skills=_ask_skills(ask, ruleset))
    return partial(_create, sheet.paid(sheet.refresh_in(ruleset)))


def _create(sheet: Sheet, play: Play) -> None:
    sheet = start_making(play, sheet)
    play.announce(f"{sheet.name} joins the story.", about=sheet.id)


def _ask_skills(ask: Ask, ruleset: Ruleset) -> dict[str, int]:
    """Asks for skills rank by rank, for a program that makes a whole character in one action."""
    help = "Such as a magic skill. Put commas between them, then give each a rank below."
    own = ask.text("own", "Skills of your own", help=help, tucked=True).split(",")
    left = list(dict.fromkeys(filter(None, map(spelled, (*own, *ruleset.skills)))))
    chosen: dict[str, int] = {}
    for rank, count in ruleset.pyramid.items():
        label = f"{rung(rank)}: usually {count}"
        picked = ask.some_of(f"rank{rank}", label, {one: one for one in left}, tucked=True)
        chosen |= dict.fromkeys(picked, rank)
        left = [skill for skill in left if skill not in picked]
    return chosen


def _ask_box(sheet: Sheet, ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    tracks = [Choice(one, one.name, value=one.key) for one in sheet.tracks(ruleset)]
    track = ask.one_of("track", "Track", tracks)
    boxes = sheet.boxes(track, ruleset)
    return partial(_toggle, sheet, track, ask.integer("box", "Box", 1, len(boxes), default=1))


def _toggle(sheet: Sheet, track: TrackRule, box: int, play: Play) -> None:
    sheet = play.get(Sheet, sheet.id)
    marked = {*sheet.marked(track.key)} ^ {box}
    play.put(sheet.marking(track.key, marked))
    deed = f"{'marked' if box in marked else 'cleared'} {track.name} box {box}"
    play.whisper(sheet.audience, f"{play.who} {deed} for {sheet.name}.", style="aside")


def ask_opposition(conflict: Conflict | None, zone: str, ask: Ask) -> Effect:
    """Asks for an opponent. In a conflict they start in `zone`, and default to its skills."""
    ruleset = ruleset_of(ask.sight)
    sorts = [
        Choice(True, "Minions", value="minions"),
        Choice(False, "Someone named", value="named"),
    ]
    minions = ask.one_of("sort", "Who", sorts, default=True)
    usual = "Minions" if minions else "Opponent"
    sheet = _foe(ask.text("name", "Name", example=usual) or usual)
    if minions:
        quality = ask.one_of(
            "quality", "Quality", {n: rung(n) for n in _MINION_QUALITIES}, default=1
        )
        count = ask.integer("count", "How many", 1, MOST, default=3)
        sheet = structs.replace(sheet, minions=Minions(quality, count))
    else:
        rank = ask.one_of("rank", "Rank", {n: rung(n) for n in _NAMED_RANKS}, default=_USUAL_RANK)
        main = _main_skills(conflict, ruleset)
        names = {skill: skill for skill in (*main, *ruleset.skills)}
        skills = ask.some_of("skills", "In these skills", names, default=main)
        points = ask.integer("fate_points", "Fate points", 0, MOST, default=0, tucked=True)
        sheet = structs.replace(sheet, skills=dict.fromkeys(skills, rank), fate_points=points)
    ask_aspects = partial(ask.text, long=True, limit=2000, tucked=True)
    sheet = structs.replace(
        sheet, aspects=lines_of(ask_aspects("aspects", "Aspects", help=_BY_LINE))
    )
    help = f"{_BY_LINE} The players know nothing of each until you reveal it."
    secrets = lines_of(ask_aspects("secret_aspects", "Secret aspects", help=help))
    hidden = ask.yes_no("hidden", "Hidden from the players")
    return partial(_add_opponent, sheet, secrets, zone, hidden)


def _main_skills(conflict: Conflict | None, ruleset: Ruleset) -> list[str]:
    """Returns a conflict's first Attack, Block and Move skills."""
    conflict = conflict or Conflict(name="", kind="physical", map="")
    return list(dict.fromkeys(conflict.skills(use, ruleset)[0] for use in _USES))


def _foe(name: str) -> Sheet:
    return Sheet(name=name, npc=True, side="opposition")


def _add_opponent(
    sheet: Sheet, secrets: tuple[str, ...], zone: str, hidden: bool, play: Play
) -> None:
    unseen = hidden or (zone and play.get(Zone, zone).hidden)
    sheet = play.put(structs.replace(sheet, audience=GM_ONLY if unseen else EVERYONE))
    if zone:
        place_token(play, sheet.id, zone, secret=hidden)
    play.whisper(sheet.audience, f"New opposition: {sheet.name}.")
    for text in secrets:
        keep_secret(play, sheet, text)


def oppose(play: Play, name: str, concept: str) -> Sheet:
    """Makes someone who has their concept as an aspect, and as yet no skill above Mediocre."""
    aspects = (concept,) if concept else ()
    return play.put(structs.replace(_foe(name), aspects=aspects, fate_points=1))


def ask_strengths(ask: Ask, concept: str) -> Strengthen:
    names = {skill: skill for skill in ruleset_of(ask.sight).skills}
    help = "They are Mediocre at all else."
    skills = ask.some_of("skills", "What they are good at", names, help=help)
    rank = ask.one_of("rank", "How good", {n: rung(n) for n in _NAMED_RANKS}, default=_USUAL_RANK)
    return lambda play, sheet: play.change(sheet, skills=dict.fromkeys(skills, rank))


def add_aspect(play: Play, sheet: Sheet, phrase: str, secret: bool) -> None:
    if secret:
        keep_secret(play, sheet, phrase)
    else:
        play.change(sheet, aspects=(*sheet.aspects, phrase))
