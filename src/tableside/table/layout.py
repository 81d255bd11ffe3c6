"""What every table has, whatever its game, and the order in which a screen shows it all."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from tableside.engine import override
from tableside.engine.layout import SHEET, Layout, Slot
from tableside.engine.offer import Offer, Step
from tableside.engine.panels import Panel, Prose
from tableside.engine.plugin.game import Game, Source, each, once
from tableside.engine.record import Character, Record
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.engine.upgrade import UnreadableRecord
from tableside.table import bot_seats, playing, seat_requests, seats
from tableside.table.adventures.offers import scenario_offers
from tableside.table.atlas import opposition_notes
from tableside.table.atlas.repeating import repeat
from tableside.table.atlas.scene_words import FOLLOW_PAGES
from tableside.table.cast.offers import card_offers
from tableside.table.cast.page_names import FOLLOW_SHEETS
from tableside.table.cast.people import WARN_OF_DELETION
from tableside.table.notes.writing import note_offers
from tableside.table.pictures import offers as pictures
from tableside.table.pictures.appearances import DROP_APPEARANCE
from tableside.table.pictures.backgrounds import BACKGROUND_WATCHES, background_offers
from tableside.table.pictures.blocks import PANELS as PICTURE_PANELS
from tableside.table.pictures.blocks import illustration_panels
from tableside.table.pictures.emblems import emblem_offers
from tableside.table.pictures.records import OnShow, PictureHandout
from tableside.table.scenes import offers as scenes
from tableside.table.scenes.kept_pictures import FORGET_PICTURE
from tableside.table.scenes.panels import kept_scene_panels, scene_panels
from tableside.table.scenes.records import Scene
from tableside.table.sheets.assembly import sheet
from tableside.table.sheets.making import END_MAKING
from tableside.table.standing_orders import DROP_ORDERS, StandingOrders, order_offers, order_panels
from tableside.table.tools import counters, roll_box, safety, settings
from tableside.table.zones.offers import map_offers
from tableside.table.zones.records import Map
from tableside.table.zones.secrecy import KEEP_ATTACHED
from tableside.text.phrases import capitalised


@cache
def layout_of(game: Game) -> Layout:
    seating = each(Character, playing.character_offers)
    giving_to_bots = each(Character, bot_seats.character_bot_offers)
    cards, of_records = each(Record, partial(card_offers, game)), each(Record, record_offers)
    of_people = seating, giving_to_bots, cards
    # An offer's id holds its source's rank. The ids of `note` and `roll` are fixed, so they lead.
    table: list[Source[Offer]] = [
        once(partial(note_offers, game)),
        once(partial(roll_box.roll_offers, game)),
        once(safety.safety_offers),
        each(safety.NoGo, safety.no_go_offers),
        once(partial(scenes.scene_offers, game)),
        each(Scene, scenes.companion_offers),
        once(counters.new_counter_offers),
        each(counters.NamedCounter, counters.counter_offers),
        each(Seat, seats.seat_offers),
        each(seat_requests.SeatRequest, seat_requests.request_offers),
        seating,
        once(settings.settings_offers),
        once(bot_seats.bot_offers),
        giving_to_bots,
        cards,
        once(pictures.picture_offers),
        each(PictureHandout, pictures.handout_offers),
        each(OnShow, pictures.show_offers),
        each(Seat, partial(order_offers, game)),
    ]
    moves = [each(Step, _step_offers), *game.moves]
    edits = [
        *game.edits,
        once(partial(scenario_offers, game)),
        each(Map, map_offers),
        each(Map, background_offers),
        once(pictures.art_offers),
        of_records,
        each(opposition_notes.OppositionNotes, opposition_notes.notes_offers),
    ]
    panels = [
        each(Step, _step_panels),
        each(Scene, scene_panels),
        *game.panels,
        each(counters.NamedCounter, counters.counter_panels),
        *PICTURE_PANELS,
        illustration_panels(game),
        once(kept_scene_panels),
        once(safety.no_go_panels),
        each(StandingOrders, partial(order_panels, game)),
        each(UnreadableRecord, _unreadable_panels),
        each(opposition_notes.OppositionNotes, opposition_notes.notes_panels),
    ]
    slots = [
        *(
            Slot(source, "table", for_steps=False, shows_only_standing=source in of_people)
            for source in table
        ),
        *(Slot(source, "play") for source in moves),
        Slot(each(Step, override.step_offers), "override"),
        *(
            Slot(one, "edit", for_steps=one in game.edits, shows_only_standing=one is of_records)
            for one in edits
        ),
        *(Slot(source, None) for source in panels),
        Slot(Source(SHEET, Record, partial(sheet, game)), "edit"),
    ]
    watches = (KEEP_ATTACHED, *game.watches, FOLLOW_SHEETS, WARN_OF_DELETION, *END_MAKING)
    of_pictures = (DROP_APPEARANCE, FORGET_PICTURE, pictures.END_HIDDEN_SHOW, *BACKGROUND_WATCHES)
    return Layout(slots, game.replaces, (*watches, *of_pictures, FOLLOW_PAGES, DROP_ORDERS), repeat)


def record_offers(record: Record, sight: Sight) -> Iterator[Offer]:
    """Yields the editor's, the portrait's and the emblem's offers for a record.

    These share one source, since a source of every record runs at every change.
    """
    yield from override.record_offers(record, sight)
    yield from pictures.portrait_offers(record, sight)
    yield from emblem_offers(record, sight)


def _step_offers(step: Step, sight: Sight) -> Iterable[Offer]:
    return step.offers(sight)


def _step_panels(step: Step, sight: Sight) -> Iterable[Panel]:
    return step.panels(sight)


def _unreadable_panels(record: UnreadableRecord, sight: Sight) -> Iterator[Panel]:
    text = f"The table plays on without this, and keeps it until you delete it. {record.problem}"
    title = capitalised(record.called)
    yield Panel(title, "opposition", (Prose("", text),), about=record.id, mood="bad", secret=True)
