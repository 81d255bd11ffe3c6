from concurrent.futures import ThreadPoolExecutor

import pytest

from tableside.log.appends import Append
from tableside.log.opening import open_store
from tableside.log.rows import rows_of
from tableside.log.store import RECENT, NoSuchTable
from tableside.refusal import Refusal
from tests.log.entries import append, card, drop, entry, put, said

AWKWARD = 'Oddny’s <Bar> 李 🎲 "?" 100% $1 \\ \x00\n\'; DROP TABLE entries; --'


def test_what_was_appended_is_there_after_reopening(tmp_path, url):
    first = entry(1, put(card("a", text=AWKWARD)), said("l1", AWKWARD), request="r1")
    second = entry(2, put(card("b")), reads=("a",), undoable=True)
    with open_store(tmp_path, url) as store:
        table = store.create("game", "A title", [first])
        append(store, table, second)
    with open_store(tmp_path, url) as store:
        assert store.snapshot(table) == (
            "game",
            [card("a", text=AWKWARD), card("b")],
            [first, second],
        )


@pytest.mark.parametrize("together", [True, False])
def test_records_keep_the_order_that_a_dict_would(store, together):
    log = [
        entry(1, put(card("z")), put(card("m")), put(card("a")), put(card("gone"))),
        entry(2, put(card("z", n=1)), drop(card("m"))),
        entry(3, put(card("m", n=2)), drop(card("gone"))),
    ]
    table = store.create("game", "", log if together else log[:1])
    for later in [] if together else log[1:]:
        append(store, table, later)
    assert store.snapshot(table).records == [card("z", n=1), card("a"), card("m", n=2)]


def test_opening_reads_only_the_latest_entries_and_the_log_streams_whole(store):
    table = store.create("game", "", (entry(n, put(card("a", n=n))) for n in range(1, 1202)))
    snapshot = store.snapshot(table)
    assert snapshot.records == [card("a", n=1201)]
    assert [e.number for e in snapshot.recent] == list(range(1202 - RECENT, 1202))
    assert [e.number for e in store.entries(table)] == list(range(1, 1202))
    assert [e.number for e in store.entries(table, after=1199)] == [1200, 1201]


def test_a_taken_number_or_request_is_left_out_and_changes_nothing(store):
    table = store.create("game", "", [entry(1, put(card("a")), request="once")])
    assert append(store, table, entry(1, put(card("a", n=1)), said("x"))) == [False]
    assert append(store, table, entry(2, put(card("a", n=2)), request="once")) == [False]
    assert store.snapshot(table).records == [card("a")]
    assert store.story.page(table, ["all"]).lines == []
    assert store.has_request(table, "once")
    assert not store.has_request(table, "twice")


def test_one_loser_in_a_group_does_not_hold_up_the_others(store):
    tables = [store.create("game", "", [entry(1)]) for _ in range(5)]
    append(store, tables[1], entry(2))
    store.delete(tables[4])
    group = [Append(rows_of(table, entry(2, put(card("a"))))) for table in tables]
    assert store.append(group) == [True, False, True, True, False]
    assert [len(store.snapshot(table).records) for table in tables[:4]] == [1, 0, 1, 1]


def test_writers_that_race_never_fork_a_table(tmp_path, url):
    def write(name):
        with open_store(tmp_path, url) as store:
            for n in range(20):
                while append(store, table, entry(store.head(table) + 1, label=f"{name}{n}")) != [
                    True
                ]:
                    pass

    with open_store(tmp_path, url) as store:
        table = store.create("game", "", [entry(1)])
        with ThreadPoolExecutor() as pool:
            list(pool.map(write, "abc"))
        log = list(store.entries(table, after=1))
    assert [e.number for e in log] == list(range(2, 62))
    assert len({e.label for e in log}) == 60


def test_processes_that_start_together_lay_out_one_database(tmp_path, url):
    def start(_):
        with open_store(tmp_path, url) as store:
            return store.create("game", "", [entry(1)])

    with ThreadPoolExecutor(4) as pool:
        made = set(pool.map(start, range(4)))
    with open_store(tmp_path, url) as store:
        assert {listed.table for listed in store.tables()} == made


def test_a_stream_that_breaks_leaves_no_table(store):
    def broken():
        yield from (entry(n) for n in range(1, 1700))
        raise Refusal("The file ends early.")

    with pytest.raises(Refusal):
        store.create("game", "", broken())
    assert store.database.read("SELECT count(*) FROM tables") == [(0,)]


def test_other_tables_play_on_while_a_long_one_is_saved_out_of_sight(store):
    playing = store.create("game", "", [entry(1)])

    def long():
        yield from (entry(n) for n in range(1, 1700))
        assert append(store, playing, entry(2)) == [True]
        store.clear_up()
        assert [listed.table for listed in store.tables()] == [playing]

    assert store.head(store.create("game", "", long())) == 1699


def test_what_a_crash_left_of_a_table_is_cleared_up(store):
    whole, part = (store.create(game, "", [entry(1)]) for game in ("game", ""))
    with store.database.writing() as session:
        session.run("UPDATE entries SET at = at - 4000")
    store.clear_up()
    assert store.head(whole) == 1
    with pytest.raises(NoSuchTable):
        store.head(part)


def test_a_deleted_table_takes_everything_with_it(store):
    table = store.create("game", "", [entry(1, put(card("a")), said("x"))])
    token = store.credentials.reissue(table, "gm")
    store.delete(table)
    assert store.credentials.find(table, token) is None
    for name in ("entries", "records", "lines", "hearers", "usage"):
        assert store.database.read(f"SELECT count(*) FROM {name}") == [(0,)]
    for look in (store.snapshot, store.head, store.delete):
        with pytest.raises(NoSuchTable):
            look(table)


def test_the_list_follows_a_new_title(store):
    table = store.create("game", "Old", [entry(1)])
    store.append([Append(rows_of(table, entry(2)), title="New")])
    assert [listed[:3] for listed in store.tables()] == [(table, "game", "New")]
