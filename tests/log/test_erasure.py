import pytest

from tableside.log.erasure import Erasure
from tableside.log.quotation import ERASED
from tableside.log.store import RECENT, open_store
from tests.log.entries import append, card, drop, entry, put, said

WORDS = "My address is 12 Quillon Row,\nand the key is under the “mat”."


def swept(store, table, line_id, sound=lambda record: True):
    erasure = Erasure(store, table, *store.story.line(table, ["all"], line_id), sound)
    erasure.sweep()
    return erasure


def rub_out(store, table, line_id, sound=lambda record: True):
    return swept(store, table, line_id, sound).finish(entry(store.head(table) + 1))


def long_log(store):
    """The words are on a card before any line quotes them, and stay on it through 700 entries."""
    record = card("a", text=WORDS)
    log = [entry(1, put(record)), entry(2, put(record, record), said("l2", f"Sam:\n{WORDS}"))]
    return store.create("game", "", log + [entry(n, put(record, record)) for n in range(3, 701)])


def holding_the_words(store, table):
    return [one.number for one in store.entries(table) if "Quillon" in str(one)]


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
    assert not swept(store, table, "l1").finish(entry(2))
    assert texts(store, table) == [f"Sam:\n{WORDS}"]


def test_only_the_line_and_the_latest_entries_are_left_for_the_last_stroke(store):
    table = long_log(store)
    swept(store, table, "l2")
    assert holding_the_words(store, table) == [2, *range(701 - RECENT, 701)]


def test_words_that_are_repeated_during_an_erasure_go_too(store):
    table = long_log(store)
    erasure = swept(store, table, "l2")
    append(store, table, *(entry(n, said(f"l{n}", f"Kim:\n{WORDS}")) for n in range(701, 900)))
    assert not erasure.finish(entry(701))
    assert erasure.finish(entry(900))
    assert not holding_the_words(store, table)
    assert set(texts(store, table)) == {f"Kim:\n{ERASED}"}


def test_an_erasure_that_was_cut_short_can_be_asked_for_again(store):
    table = long_log(store)
    swept(store, table, "l2")
    assert texts(store, table) == [f"Sam:\n{WORDS}"]
    assert rub_out(store, table, "l2")
    assert not holding_the_words(store, table)
    assert store.snapshot(table).records == [card("a", text=ERASED)]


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


def copied_log(store, words):
    """Entry 2 copies the words to another card, which keeps them through 300 entries."""
    first, copy = card("a", text=words), card("b", text=words)
    log = [entry(1, put(first), said("l1", f"Sam:\n{words}")), entry(2, drop(first), put(copy))]
    return store.create("game", "", log + [entry(n, put(copy, copy)) for n in range(3, 301)])


@pytest.mark.parametrize("words", [WORDS, "Quillon"])
@pytest.mark.parametrize("cut_short", [False, True])
def test_words_go_from_a_record_that_they_were_copied_to(store, words, cut_short):
    table = copied_log(store, words)
    if cut_short:
        swept(store, table, "l1")
    rub_out(store, table, "l1")
    assert not holding_the_words(store, table)
    assert store.snapshot(table).records == [card("b", text=ERASED)]


def test_words_that_are_pasted_into_a_record_during_an_erasure_go_too(store):
    table = store.create("game", "", [entry(1, said("l1", f"Sam:\n{WORDS}"))])
    erasure = swept(store, table, "l1")
    append(store, table, entry(2, put(card("a", text=WORDS)), said("l2", f"A scene.\n{WORDS}")))
    erasure.finish(entry(3))
    assert store.snapshot(table).records == [card("a", text=ERASED)]


def test_repeating_a_records_words_and_erasing_them_leaves_the_record(store):
    first, second = card("a", text=WORDS, n=1), card("a", text=WORDS, n=2)
    log = [entry(1, put(first)), entry(2, said("l2", f"Sam:\n{WORDS}"))]
    table = store.create("game", "", [*log, entry(3, put(second, first))])
    rub_out(store, table, "l2")
    assert store.snapshot(table).records == [second]


@pytest.mark.parametrize("at_once", [False, True])
def test_words_go_though_another_erasure_took_a_part_of_them(store, at_once):
    part = "what Sam said at first"
    whole = f"Quillon, {part}, Quillon"
    log = [
        entry(1, said("l1", f"Sam:\n{part}")),
        entry(2, put(card("a", text=whole)), said("l2", f"Kim:\n{whole}")),
    ]
    table = store.create("game", "", log)
    begun = swept(store, table, "l2")
    rub_out(store, table, "l1")
    assert (begun if at_once else swept(store, table, "l2")).finish(entry(4))
    assert not holding_the_words(store, table)
    assert store.snapshot(table).records == [card("a", text=ERASED)]


def test_an_answer_that_is_quoted_after_its_label_goes_too(store):
    line = said("l1", "A threat.\nFire\nAt stake: Quillon")
    table = store.create("game", "", [entry(1, put(card("a", stake="Quillon")), line)])
    rub_out(store, table, "l1")
    assert store.snapshot(table).records == [card("a", stake=ERASED)]
