"""A large entry, such as an import's, is made while the server's other tables play on."""

import asyncio
from functools import partial
from threading import Event

import pytest

from tableside.log.opening import open_store
from tableside.server.live import LiveTable
from tableside.server.services import Services
from tableside.server.settings import ServerSettings
from tableside.table.campaign import Campaign


def nothing(referee):
    return referee.enact("test", "", lambda play: None)


@pytest.mark.parametrize("make", [partial(LiveTable.commit, large=True), LiveTable.consider])
def test_another_table_acts_while_one_is_being_made(tmp_path, make):
    begun, acted = Event(), Event()

    def slowly(referee):
        begun.set()
        assert acted.wait(20)
        return nothing(referee)

    async def play(store):
        services = Services(store, ServerSettings(host_key="key", host="127.0.0.1", port=0))
        busy, other = (LiveTable(services, Campaign.create(store, "contingency")) for _ in range(2))
        making = asyncio.create_task(make(busy, slowly))
        await asyncio.to_thread(begun.wait, 20)
        await other.commit(nothing)
        acted.set()
        await making
        await services.close()

    with open_store(tmp_path) as store:
        asyncio.run(play(store))


def at_a_table(tmp_path, play):
    async def run(store):
        services = Services(store, ServerSettings(host_key="key", host="127.0.0.1", port=0))
        await play(LiveTable(services, Campaign.create(store, "contingency")))
        await services.close()

    with open_store(tmp_path) as store:
        asyncio.run(run(store))


@pytest.mark.parametrize("make", [partial(LiveTable.commit, large=True), LiveTable.consider])
def test_a_table_stays_still_while_a_cancelled_one_is_being_made(tmp_path, make):
    begun, cancelled, order = Event(), Event(), []

    def slowly(referee):
        begun.set()
        assert cancelled.wait(20)
        order.append("large")
        return nothing(referee)

    def quickly(referee):
        order.append("next")
        return nothing(referee)

    async def play(table):
        making = asyncio.create_task(make(table, slowly))
        await asyncio.to_thread(begun.wait, 20)
        making.cancel()
        following = asyncio.create_task(table.commit(quickly))
        for _ in range(20):
            await asyncio.sleep(0)
        cancelled.set()
        await following
        assert (order, making.cancelled(), table.referee.number) == (["large", "next"], True, 2)

    at_a_table(tmp_path, play)


def test_many_erasures_at_one_table_leave_threads_for_the_others(tmp_path, monkeypatch):
    released, waits = Event(), []
    monkeypatch.setattr(Campaign, "begin_erasing", lambda *_: waits.append(released.wait(5)))
    monkeypatch.setattr(Campaign, "erase_picture_of_note", lambda *_: None)

    async def play(table):
        erasing = asyncio.gather(*(table.erase("seat", "line") for _ in range(40)))
        await asyncio.sleep(0)
        await asyncio.to_thread(released.set)
        await erasing
        assert waits == [True] * 40

    at_a_table(tmp_path, play)


def test_others_run_between_the_parts_of_a_long_view_but_its_table_stays_still(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("tableside.server.live._SLICE_SECONDS", -1)

    async def play(table):
        others = []
        acting = asyncio.create_task(table.commit(nothing))
        asyncio.get_running_loop().call_soon(others.append, "ran")
        parts = ((len(others), table.referee.number) for _ in range(500))
        assert await table.collect(parts) == [(0, 1), *[(1, 1)] * 499]
        await acting

    at_a_table(tmp_path, play)
