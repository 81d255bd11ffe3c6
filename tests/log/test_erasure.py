from tableside.log.erasure import ERASED, erase
from tableside.log.store import open_store
from tests.log.entries import append, card, drop, entry, put, said

WORDS = "My address is 12 Quillon Row,\nand the key is under the “mat”."


def rub_out(store, table, line_id, sound=lambda record: True):
    place, line = store.story.line(table, ["all"], line_id)
    return erase(store, table, place, line, entry(store.head(table) + 1), sound)


def texts(store, table, hearer="all"):
    return [line.text for line in store.story.page(table, [hearer]).lines]


def test_words_go_from_their_line_their_records_and_lines_that_repeat_them(store):
    first, second = card("a", stakes=WORDS, n=1), card("a", stakes=WORDS, n=2)
    log = [
        entry(1, put(first), said("l1", f"Sam sets the stakes.\n{WORDS}", ("all", "gm"))),
        entry(2, put(second, first), said("l2", f"Sam wins.\n{WORDS}")),
        entry(3, said("l3", f"Kim writes:\nYou said: {WORDS}")),
    ]
    table = store.create("game", "", log)
    assert rub_out(store, table, "l1")
    assert texts(store, table) == [
        f"Sam sets the stakes.\n{ERASED}",
        f"Sam wins.\n{ERASED}",
        f"Kim writes:\nYou said: {ERASED}",
    ]
    assert texts(store, table, "gm") == [f"Sam sets the stakes.\n{ERASED}"]
    assert store.snapshot(table).records == [card("a", stakes=ERASED, n=2)]
    assert "Quillon" not in str(list(store.entries(table)))


def test_words_go_from_a_record_that_was_since_deleted(store):
    record = card("a", texts=["kept", "oops"])
    log = [entry(1, put(record), said("l1", "Sam adds:\noops")), entry(2, drop(record))]
    table = store.create("game", "", log)
    rub_out(store, table, "l1")
    assert list(store.entries(table))[1].writes[0].before == card("a", texts=["kept", ERASED])


def test_a_short_word_that_recurs_by_chance_is_left(store):
    log = [
        entry(1, put(card("a", text="yes", other="eyes")), said("l1", "Sam says yes:\nyes")),
        entry(2, put(card("b", text="yes")), said("l2", "Kim writes:\nyes")),
    ]
    table = store.create("game", "", log)
    rub_out(store, table, "l1")
    assert texts(store, table) == [f"Sam says yes:\n{ERASED}", "Kim writes:\nyes"]
    assert store.snapshot(table).records == [
        card("a", text=ERASED, other="eyes"),
        card("b", text="yes"),
    ]


def test_erasing_never_breaks_a_record(store):
    record = card("a", text="card", side="card")
    table = store.create("game", "", [entry(1, put(record), said("l1", "Sam writes:\ncard"))])
    rub_out(store, table, "l1", sound=lambda record: record["side"] == "card")
    assert store.snapshot(table).records == [card("a", text=ERASED, side="card")]


def test_a_process_that_has_not_seen_the_erasure_cannot_write_the_words_back(store):
    record = card("a", text=WORDS)
    table = store.create("game", "", [entry(1, put(record), said("l1", f"Sam:\n{WORDS}"))])
    rub_out(store, table, "l1")
    assert append(store, table, entry(2, put(record, record))) == [False]


def test_an_erasure_that_loses_a_race_changes_nothing(store):
    table = store.create("game", "", [entry(1, said("l1", f"Sam:\n{WORDS}")), entry(2)])
    place, line = store.story.line(table, ["all"], "l1")
    assert not erase(store, table, place, line, entry(2), bool)
    assert texts(store, table) == [f"Sam:\n{WORDS}"]


def test_no_byte_of_the_words_stays_in_the_folder(tmp_path):
    def on_disk():
        return sum(path.read_bytes().count(b"Quillon") for path in tmp_path.iterdir())

    with open_store(tmp_path) as store:
        table = store.create("game", "", [entry(1)])
        append(store, table, entry(2, put(card("a", text=WORDS)), said("l2", f"Sam:\n{WORDS}")))
        for n in range(3, 200):
            append(store, table, entry(n, put(card("a", text=WORDS, pad="x" * n)), said(f"l{n}")))
        assert on_disk()
        rub_out(store, table, "l2")
        assert not on_disk()
