"""A backup equals its original, and of a damaged database it holds all that can be read."""

import os
import shutil
from contextlib import suppress
from functools import cache, partial
from random import Random

import pytest
from click.testing import CliRunner

from tableside.bots.random_answers import random_answer
from tableside.cli import main
from tableside.engine.plugin.installed import game_names
from tableside.exchange.campaign import read_campaign, write_campaign
from tableside.log.backup import back_up, restore
from tableside.log.credentials import Credential, digest
from tableside.log.database import Damaged
from tableside.log.format import rows_in
from tableside.log.opening import FILE_NAME, open_store
from tableside.log.outbox import Outbox, Webhook, enqueue
from tableside.log.read_marks import StoredReadMarks
from tableside.log.saved_games import SavedGames
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.library import Table

PAGE = 8192
SQL_TABLES = ("tables", "entries", "records", "lines", "hearers", "usage", "passes")


@cache
def played(game, starter):
    table, random = Table(game, starter=starter, seed=1), Random(1)
    referee = table.referee
    table.join("Sam").act("note", text="A long secret. " * 1200, secret=True)
    for _ in range(15):
        moves = [(one, placed) for one in referee.viewers.values() for placed in referee.moves(one)]
        with suppress(Refusal, IndexError):
            table.commit(referee.perform(*random.choice(moves), partial(random_answer, random)))
    return table


def save(store, game, starter=True):
    table = played(game, starter)
    return store.create(
        game, table.title, table.entries, [Credential(digest("token"), "seat", "gm")]
    )


def rows(store, names=SQL_TABLES):
    with store.database.reading() as session:
        return {name: {row for some in rows_in(session, name) for row in some} for name in names}


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


def zero(path, page):
    with path.open("rb+") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def test_a_restored_backup_equals_its_original_in_every_game(store, tmp_path):
    for game in game_names():
        for starter in (False, True):
            save(store, game, starter)
    assert back_up(store.database, tmp_path / "copy") == (2 * len(game_names()), False, ())
    with open_store(tmp_path / "new") as new:
        restore(new, tmp_path / "copy")
        assert rows(new) == rows(store)


@pytest.mark.parametrize("game", game_names())
def test_whichever_page_is_lost_the_backup_restores_the_table_as_it_stood(tmp_path, game):
    with open_store(tmp_path / "sound") as store:
        table = save(store, game)
        before = store.snapshot(table), list(store.entries(table))
    pages = (tmp_path / "sound" / FILE_NAME).stat().st_size // PAGE
    for page in Random(game).sample(range(1, pages), 4):
        folder = shutil.copytree(tmp_path / "sound", tmp_path / str(page))
        zero(folder / FILE_NAME, page)
        status, said = run("backup", folder / "copy", "--data", folder)
        with open_store(folder / "new") as new:
            assert restore(new, folder / "copy").tables == 1
            snapshot, entries = new.snapshot(table), list(new.entries(table))
            assert snapshot.game == game
            assert sorted(snapshot.records, key=str) == sorted(before[0].records, key=str)
            assert entries == before[1] or (status and "of its actions" in said)
            assert [one.lines for one in entries if one.lines] == [
                one.lines for one in before[1] if one.lines
            ]
            assert new.credentials.find(table, "token") or (status and "lost its links" in said)
            read_campaign(memoryview("".join(write_campaign(Campaign(new, table))).encode()))


@pytest.mark.parametrize(
    "spoil", [partial(zero, page=0), partial(zero, page=6), lambda path: path.write_bytes(b"")]
)
def test_restoring_into_a_damaged_folder_says_what_to_do(tmp_path, spoil):
    with open_store(tmp_path / "data") as store:
        save(store, "fate")
        back_up(store.database, tmp_path / "copy")
    spoil(tmp_path / "data" / FILE_NAME)
    status, said = run("restore", tmp_path / "copy", "--data", tmp_path / "data")
    assert status
    assert "rename the folder" in said


def test_an_emptied_database_is_not_taken_for_a_new_one(tmp_path):
    (tmp_path / FILE_NAME).touch()
    with pytest.raises(Damaged, match="is empty"):
        open_store(tmp_path)
    assert not (tmp_path / FILE_NAME).stat().st_size


def test_of_a_file_that_was_cut_short_the_rest_is_saved(tmp_path):
    with open_store(tmp_path) as store:
        first, _ = save(store, "contingency"), save(store, "fate")
        before = store.snapshot(first)
    os.truncate(tmp_path / FILE_NAME, (tmp_path / FILE_NAME).stat().st_size - 2 * PAGE - 100)
    status, said = run("backup", tmp_path / "copy", "--data", tmp_path)
    assert status
    assert "holds what could be read" in said
    with open_store(tmp_path / "new") as new:
        restore(new, tmp_path / "copy")
        assert new.snapshot(first) == before


@pytest.mark.parametrize("content", [b"", b"A shopping list. " * 100])
def test_no_backup_is_made_of_a_file_that_holds_no_table(tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    status, said = run("backup", tmp_path / "copy", "--data", tmp_path)
    assert (status, "no backup was made" in said, (tmp_path / "copy").exists()) == (2, True, False)


BESIDE_THE_LOG = {
    "read_marks": "what each seat has read",
    "discord_users": "Discord ids",
    "saved_games": "games that the host saved",
    "discord_webhooks": "Discord webhook",
    "discord_outbox": "Discord webhook",
    "discord_posts": "Discord webhook",
}


@pytest.mark.parametrize("damaged", ["hearers", *BESIDE_THE_LOG])
def test_what_lies_beside_the_log_is_saved_or_said_to_be_lost(tmp_path, damaged):
    with open_store(tmp_path) as store:
        table, database = save(store, "contingency"), store.database
        with database.writing() as session:
            Outbox(database, table).replace(session, Webhook(table, "http://127.0.0.1/", "{}"))
            enqueue(session, table, 2)
            session.run("INSERT INTO discord_posts VALUES (?, 1, 0, '{}')", table)
        Outbox(database, table).set_user("gm", "1234")
        StoredReadMarks(database, table).advance("gm", "0" * 13)
        SavedGames(database).save("custom", "Mine", "", "name = 'Mine'")
        before = rows(store, BESIDE_THE_LOG)
        [(page,)] = database.read("SELECT rootpage FROM sqlite_schema WHERE name = ?", damaged)
    assert all(before.values())
    zero(tmp_path / FILE_NAME, page - 1)
    _, said = run("backup", tmp_path / "copy", "--data", tmp_path)
    with open_store(tmp_path / "new") as new:
        restore(new, tmp_path / "copy", keep_webhooks=True)
        after = rows(new, BESIDE_THE_LOG)
    for name, words in BESIDE_THE_LOG.items():
        is_lost = words == BESIDE_THE_LOG.get(damaged)
        assert (after[name], words in said) == (set() if is_lost else before[name], is_lost)
