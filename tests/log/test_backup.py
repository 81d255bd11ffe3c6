import pytest

from tableside.log.backup import back_up, restore
from tableside.log.opening import FILE_NAME, open_store
from tableside.refusal import Refusal
from tests.log.entries import append, card, entry, put, said


def test_a_long_log_comes_back_whole_beside_the_tables_already_there(store, tmp_path):
    log = [entry(n, put(card(f"c{n}")), said(f"l{n}", to=("gm", "a"))) for n in range(1, 1300)]
    table = store.create("game", "", log)
    back_up(store.database, tmp_path / "copy")
    with open_store(tmp_path / "other") as other:
        other.create("game", "", [entry(1)])
        assert restore(other, tmp_path / "copy").tables == 1
        assert (other.count(), list(other.entries(table))) == (2, log)
        assert other.snapshot(table) == store.snapshot(table)
        assert other.story.page(table, ["a"], size=2000) == store.story.page(
            table, ["a"], size=2000
        )


def test_neither_a_file_nor_a_table_is_overwritten(store, tmp_path):
    table = store.create("game", "", [entry(1)])
    back_up(store.database, tmp_path / "copy")
    append(store, table, entry(2))
    with pytest.raises(Refusal, match="already exists"):
        back_up(store.database, tmp_path / "copy")
    with pytest.raises(Refusal, match="already here"):
        restore(store, tmp_path / "copy")
    assert store.head(table) == 2


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"A list." * 99, lambda d: d[:-10]]
)
def test_a_file_that_is_no_whole_backup_is_refused_and_left_alone(tmp_path, spoil):
    path = tmp_path / "copy"
    with open_store(tmp_path / "old") as old, open_store(tmp_path / "new") as new:
        old.create("game", "", [entry(n, said(f"l{n}")) for n in range(1, 200)])
        back_up(old.database, path)
        path.write_bytes(spoiled := spoil(path.read_bytes()))
        with pytest.raises(Refusal, match="damaged"):
            restore(new, path)
        assert (new.count(), path.read_bytes()) == (0, spoiled)


def test_a_file_in_use_is_not_taken_for_a_backup(tmp_path):
    with open_store(tmp_path / "old") as old, open_store(tmp_path / "new") as new:
        old.create("game", "", [entry(1)])
        with pytest.raises(Refusal, match="in use"):
            restore(new, tmp_path / "old" / FILE_NAME)


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with open_store(tmp_path) as store, pytest.raises(Refusal, match="nowhere"):
        back_up(store.database, tmp_path / "nowhere" / "copy")
