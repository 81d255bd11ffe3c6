"""The GM brings one scene to a running table as a scenario, or saves one, from the menu."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice, named
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.toml import LONGEST_TOML
from tableside.engine.record import GM, GM_ONLY, Character, Record, mentioned_in
from tableside.engine.sight import Sight
from tableside.table.adventures.adventure import Adventure
from tableside.table.adventures.beginning import ready_adventure
from tableside.table.adventures.gathering import scenes_of
from tableside.table.adventures.loading import Casting, load_adventure, loading_remarks
from tableside.table.adventures.reading import read_adventure
from tableside.table.adventures.saving import is_being_set_up, save_scenario, usual_scene
from tableside.table.scenes.changing import start_planned
from tableside.table.scenes.records import KeptScene, PlannedScene, Scene, is_busy
from tableside.table.zones.records import Map, Token, Zone
from tableside.text.names import slug
from tableside.text.phrases import counted, listed

_EXAMPLE = """title = "On the Bridge"

[[scenes]]
title = "The bridge"
opening = "Something large is asleep under the middle arch."
"""
_SITS_OUT = ""


def scenario_offers(game: Game, sight: Sight) -> Iterator[Offer]:
    if not game.shorthand.in_menu:
        return
    offer, is_bare = partial(Offer, by=GM), not sight.exists(Map)
    if any(starter.text for starter in game.starters):
        form, help = partial(_ask_ready, game), "Each has its map, opposition and ways to win."
        label = "Add a ready scenario"
        yield offer("add-scenario", label, form=form, help=help, weight="move" if is_bare else None)
    # A browser has these two on the Import and export page.
    offer, help = partial(offer, unlisted=True), "From a file that you saved or wrote."
    yield offer("load-scenario", "Load a scenario", form=partial(_ask_file, game), help=help)
    if not is_bare or sight.exists(Scene) or sight.exists(KeptScene):
        help = "Writes one scene, with its maps and its people, to a file."
        yield offer("save-scenario", "Save as a scenario", form=partial(_ask_save, game), help=help)


def _ask_ready(game: Game, ask: Ask) -> Effect:
    ready = [Choice(s.text, s.title, s.blurb, value=s.name) for s in game.starters if s.text]
    return _ask_how(game, ask, ready_adventure(game, ask.one_of("scenario", "Scenario", ready)))


def _ask_file(game: Game, ask: Ask) -> Effect:
    text = ask.text(
        "text",
        "The scenario",
        long=True,
        required=True,
        limit=LONGEST_TOML,
        example=_EXAMPLE,
        file="scenario.toml",
        help="Open its file, or paste its text.",
    )
    return _ask_how(game, ask, read_adventure(game, text)) if text else _nothing


def _ask_how(game: Game, ask: Ask, adventure: Adventure) -> Effect:
    casting = _ask_casting(ask, adventure)
    help = "That ends the present scene. Otherwise it waits, hidden, among the scenes to come."
    can_start = bool(adventure.scenes) and not is_busy(ask.sight)
    now = can_start and ask.yes_no("now", "Start it now", default=not adventure.planned, help=help)
    if now:
        for sentence in _in_sight(adventure, adventure.scenes[0]):
            ask.remark(sentence)
    elif adventure.scenes:
        ask.remark("It will wait, hidden, among the scenes to come.")
    for sentence in loading_remarks(game, adventure, ask.sight, casting):
        ask.remark(sentence)
    return partial(_bring, game, adventure, casting, now)


def _in_sight(adventure: Adventure, scene: PlannedScene) -> Iterator[str]:
    """Says what the players get as the scene starts."""
    yield f"The players will see the scene “{scene.title}”. {scene.text}".strip()
    things = [r for r in adventure.records if adventure.holders.get(r.id) == scene.id]
    shown = [thing for thing in things if not thing.hidden]
    for map in shown:
        if isinstance(map, Map):
            zones = listed(z.name for z in shown if isinstance(z, Zone) and z.map == map.id)
            yield f"They will see “{map.name}”: {zones or 'no zones'}."
    if names := listed(one.called for one in adventure.cast if scene.cast.get(one.id) is False):
        yield f"They will meet {names}."


def _ask_casting(ask: Ask, adventure: Adventure) -> Casting:
    """Lets the table's own characters stand where the scenario's would."""
    party, parts = ask.sight.party(Character), adventure.party
    if not party or not parts or ask.yes_no("ready-made", "Use its ready-made characters"):
        return {}
    starts, names = _starting_places(adventure), [part.name for part in parts]
    choices = [
        Choice(one.id, one.name, starts.get(one.id, ""), value=_unique(names, place))
        for place, one in enumerate(parts)
    ]
    choices.append(Choice(_SITS_OUT, "Nobody: sits this one out", value="-"))
    casting: dict[str, list[Character]] = {part.id: [] for part in parts}
    for number, one in enumerate(party):
        namesake = next((part for part in parts if part.name == one.name), None)
        default = (namesake or parts[number % len(parts)]).id
        label = f"{one.name} takes the place of"
        part = ask.one_of(f"part-{one.id}", label, choices, default=default, tucked=bool(namesake))
        if part != _SITS_OUT:
            casting[part].append(one)
    # A part that a scene's things name, as a way to win may, cannot go unplayed.
    things = [
        r for r in adventure.records if r.id in adventure.holders and not isinstance(r, Token)
    ]
    needed = mentioned_in(things)
    return {part: who for part, who in casting.items() if who or part not in needed}


def _unique(names: list[str], place: int) -> str:
    name = names[place]
    return name if names.index(name) == place else f"{name} {place + 1}"


def _starting_places(adventure: Adventure) -> dict[str, str]:
    records: dict[str, Record] = {record.id: record for record in adventure.records}
    return {
        token.who: f"{records[token.map].called}: {records[token.zone].called}"
        for token in reversed(adventure.records)
        if isinstance(token, Token)
    }


def _bring(game: Game, adventure: Adventure, casting: Casting, now: bool, play: Play) -> None:
    scenes = load_adventure(game, adventure, play, casting)
    if now:
        start_planned(scenes[0], play)
    else:
        what = "a scene" if len(scenes) == 1 else counted(len(scenes), "scene")
        play.whisper(GM_ONLY, f"Planned {what}: {adventure.title}.", style="aside")


def _ask_save(game: Game, ask: Ask) -> Effect:
    scenes, usual = scenes_of(ask.sight), usual_scene(ask.sight)
    scene = ask.one_of("scene", "Scene", named(scenes), default=usual, tucked=len(scenes) == 1)
    title = ask.text("title", "Title", default=scene.title) or scene.title
    early = scene.id == usual.id and is_being_set_up(game, ask.sight)
    help = "Otherwise it is saved as it was before it was played."
    stands = ask.yes_no("as-it-stands", "Save it as it stands", default=early, help=help)
    saved = save_scenario(game, ask.sight, scene.id, title, as_it_stands=stands)
    ask.text(
        "text",
        "The file",
        default=saved.text,
        long=True,
        limit=max(LONGEST_TOML, len(saved.text)),
        file=f"{slug(title)[:60] or 'scenario'}.toml",
        help="It holds your secrets too.",
    )
    for sentence in saved.left_out:
        ask.remark(sentence)
    if len(saved.text) > LONGEST_TOML:
        ask.remark("This is too long for “Load a scenario”. Bring it back by “Pick a file”.")
    ask.confirm = "Done"
    return _nothing


def _nothing(play: Play) -> None:
    pass
