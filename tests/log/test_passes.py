import time

import pytest

from tableside.log.passes import MOVE_SECONDS
from tests.log.entries import entry


@pytest.fixture
def table(store):
    return store.create("game", "", [entry(1)])


def test_no_secret_is_stored_as_it_is(store, table):
    token = store.passes.reissue(table, "gm")
    secrets = [
        token,
        store.passes.invite(table, token),
        store.passes.screen_token(table, token, "tv"),
        store.passes.start_move(table, "gm"),
    ]
    stored = str([store.database.read(f"SELECT * FROM {name}") for name in ("passes", "tables")])
    assert [secret for secret in secrets if secret in stored] == []
    kinds = [store.passes.find(table, secret).kind for secret in secrets]
    assert kinds == ["seat", "invite", "seat", "move"]


def test_a_token_is_good_at_its_own_table_only(store, table):
    other = store.create("game", "", [entry(1)])
    assert store.passes.find(other, store.passes.reissue(table, "gm")) is None


def test_an_invite_stays_the_same_until_it_is_renewed(store, table):
    token = store.passes.reissue(table, "gm")
    old = store.passes.invite(table, token)
    assert store.passes.invite(table, token) == old
    new = store.passes.invite(table, token, renew=True)
    assert [bool(store.passes.find(table, code)) for code in (old, new)] == [False, True]


def test_a_move_works_once_and_signs_the_old_device_out(store, table):
    old = store.passes.reissue(table, "sam")
    code = store.passes.start_move(table, "sam")
    assert store.passes.find(table, old)
    new = store.passes.finish_move(table, code)
    assert store.passes.find(table, new).seat == "sam"
    assert store.passes.find(table, old) is None
    assert store.passes.finish_move(table, code) is None


def test_a_move_that_nobody_makes_runs_out(store, table, monkeypatch):
    code = store.passes.start_move(table, "sam")
    later = time.time() + MOVE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert store.passes.finish_move(table, code) is None


def test_an_invite_moves_no_seat(store, table):
    invite = store.passes.invite(table, store.passes.reissue(table, "gm"))
    assert store.passes.finish_move(table, invite) is None
