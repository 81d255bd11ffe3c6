"""From what was typed on the command line to a seat at a table."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tableside.engine.ids import seconds_of
from tableside.engine.plugin.installed import game_names, installed_games, load_game
from tableside.engine.record import Character
from tableside.engine.referee import Referee
from tableside.engine.seat import Seat
from tableside.log.store import Store
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.house_rules import ruling
from tableside.table.library import Table
from tableside.table.lookup import find_table
from tableside.terminal.console import show
from tableside.terminal.lobby import Lobby, Start
from tableside.terminal.modes.recap import RecapPage
from tableside.terminal.seat_session import SeatSession, party_of
from tableside.terminal.table_screen import TableScreen
from tableside.text.names import answering_to, name_key
from tableside.text.phrases import listed, quoted

_BREAK = 45 * 60
"""Seconds away, after which a table opens with its recap."""


class PlayOptions(NamedTuple):
    starter: str | bool | None = None
    """False for an empty table, and None to be asked."""
    title: str = ""
    rules: Mapping[str, str] = {}
    seat: str | None = None
    seed: int | None = None
    real_dice: bool = False
    light: bool = False


def play_at(store: Store, what: str, options: PlayOptions) -> Campaign | None:
    """Plays until the person leaves. None if they left before picking a table."""
    choice = _choose(store, what, options)
    if choice is None:
        return None
    screen = open_screen(store, choice, options)
    if not isinstance(choice, str) and options.starter is options.seat is None and choice[1]:
        screen.press("w")
    show(screen)
    screen.session.mark_read()
    return screen.session.campaign


def open_screen(store: Store, choice: Start | str, options: PlayOptions) -> TableScreen:
    """Opens or makes a table, and takes a seat. Nothing is saved unless every option can be met."""
    if isinstance(choice, str):
        if options.starter is not None or options.title:
            raise Refusal("--starter, --empty and --title are for a new table. Name a game.")
        campaign = Campaign(store, choice)
        wanted = _wanted(campaign.referee, options.seat)
        if options.rules:
            campaign.commit(lambda referee: ruling(referee, options.rules))
    else:
        table = Table(*choice, title=options.title, rules=options.rules, seed=options.seed)
        wanted = _wanted(table.referee, options.seat)
        campaign = Campaign(store, store.create(table.game.name, table.title, table.entries))
    away = time.time() - seconds_of(campaign.referee.recent[-1].id)
    session = SeatSession(campaign, wanted, seed=options.seed)
    session.real_dice = options.real_dice
    screen = TableScreen(session, light=options.light)
    if away > _BREAK:
        screen.open(RecapPage(session))
    return screen


def _choose(store: Store, what: str, options: PlayOptions) -> Start | str | None:
    if what and what.lower() not in game_names():
        try:
            return find_table(store, what)
        except Refusal as refusal:
            raise Refusal(f"{refusal} The games are {listed(game_names())}.") from None
    games = [load_game(what.lower())] if what else list(installed_games().values())
    if what and options.starter is not None:
        return games[0], options.starter
    if options.starter:
        raise Refusal("Name the game that the starter belongs to.")
    broken = [] if what else [name for name in game_names() if name not in installed_games()]
    lobby = Lobby(games, [] if options.title else store.tables(), broken, light=options.light)
    show(lobby)
    return lobby.choice


def _wanted(referee: Referee, name: str | None) -> Seat | Character:
    """Finds the seat to take, or the character to play alone."""
    seats = [viewer.seat for viewer in referee.viewers.values()]
    gm = referee.gm.seat
    people = [seat for seat in seats if seat.role == "player" and not seat.bot]
    if name is None:
        return people[0] if referee.settings.solo and people else gm
    if name.casefold() == "gm":
        return gm
    named: Sequence[Seat | Character] = [gm, *people, *party_of(referee)]
    fitting = answering_to(name, named, lambda one: one.name)
    if len({name_key(one.name) for one in fitting}) != 1:
        names = listed((quoted(one.name, 60) for one in fitting or named), "or")
        raise Refusal(f"--as takes one of {names}, not {quoted(name)}.")
    wanted = fitting[0]
    holder = referee.players.get(wanted.id)
    if isinstance(wanted, Character) and len(seats) > 1 and holder not in people:
        raise Refusal(f"This table has its players. Press w there to join as {wanted.name}.")
    return holder or wanted
