"""A large entry, such as an import's, is made while the server's other tables play on."""

import asyncio
from functools import partial
from threading import Event

import pytest

from tableside.log.store import open_store
from tableside.server.hall import Hall
from tableside.server.live import LiveTable
from tableside.server.settings import Settings
from tableside.table.campaign import Campaign


@pytest.mark.parametrize("make", [partial(LiveTable.commit, large=True), LiveTable.consider])
def test_another_table_acts_while_one_is_being_made(tmp_path, make):
    begun, acted = Event(), Event()

    def nothing(referee):
        return referee.enact("test", "", lambda play: None)

    def slowly(referee):
        begun.set()
        assert acted.wait(20)
        return nothing(referee)

    async def play(store):
        hall = Hall(store, Settings(host_key="key", host="127.0.0.1", port=0))
        busy, other = (LiveTable(hall, Campaign.create(store, "contingency")) for _ in range(2))
        making = asyncio.create_task(make(busy, slowly))
        await asyncio.to_thread(begun.wait, 20)
        await other.commit(nothing)
        acted.set()
        await making
        await hall.close()

    with open_store(tmp_path) as store:
        asyncio.run(play(store))
