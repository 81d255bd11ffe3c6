"""What reaches the channel. The test takes the sender's turns itself, so it waits for nothing."""

import re
from functools import partial
from types import SimpleNamespace

import pytest
from msgspec import json
from msgspec.structs import replace

from tableside import Table
from tableside.discord.connecting import set_webhook
from tableside.discord.intake import MOST_WAITING
from tableside.discord.mentions import PATIENCE_MILLISECONDS
from tableside.discord.redaction import HIDDEN
from tableside.discord.replies import DiscordReply, read_reply
from tableside.discord.turn import Turn
from tableside.discord.waits import public_waits
from tableside.discord.wording import readied, rows_of
from tableside.engine.note_edits import EDIT_VERB
from tableside.engine.offer import Offer, Step
from tableside.engine.record import GM_ONLY
from tableside.log.backup import back_up, restore
from tableside.log.credentials import new_token
from tableside.log.database import Unavailable
from tableside.log.entry import Write
from tableside.log.line import Line
from tableside.log.opening import open_store
from tableside.log.outbox import Outbox, next_turns, now
from tableside.table.campaign import Campaign
from tableside.table.following_orders import follow_orders
from tableside.table.new_tables import create_table
from tableside.table.notes.editing import edit_note
from tests.discord.stand_in import TOKEN, Channel
from tests.games.fate.yard import Yard, dice


class Posting:
    """A stored table with a webhook, whose channel is called with no network."""

    def __init__(self, store, game="contingency"):
        self.store, self.keys = store, create_table(store, game, True)
        self.campaign = Campaign(store, self.keys.table)
        self.outbox = Outbox(store.database, self.keys.table)
        self.gm, self.sam = self.campaign.gm, self.campaign.join("Sam")
        self.plain, self.present = {}, []
        self.channel = Channel("http://127.0.0.1:1")
        set_webhook(store, self.keys.table, self.channel.url)
        self.send().messages.clear()

    def act(self, seat, verb, **answers):
        self.campaign.catch_up()
        referee = self.campaign.referee
        offer = next(o for o in referee.each_offer(referee.viewer(seat)) if o.offer.verb == verb)
        return self.campaign.act(seat, offer.id, answers)

    def note(self, text, **answers):
        return self.act(self.sam, "note", text=text, **answers).lines[0]

    def edit(self, line, text):
        effect = partial(edit_note, line, text)
        self.campaign.commit(lambda referee: referee.enact(EDIT_VERB, "", effect, seat=self.sam))

    def begin(self):
        self.campaign.catch_up()
        turn = Turn.claim(self.store, self.keys.table, 30)
        return turn, turn and turn.begin(
            public_waits(self.campaign.referee, self.present), ["the host’s key"], self.plain
        )

    def deliver(self, call):
        body = {"content": call.content, "allowed_mentions": {"users": call.users}}
        status, data, _ = self.channel.answer(
            call.method, TOKEN, call.message, {"wait": ["true"]}, body
        )
        return read_reply(call, status, {}, json.encode(data))

    def send(self):
        for _ in range(100):
            turn, call = self.begin()
            if not turn:
                return self.channel
            turn.finish(call and self.deliver(call), 0)
        raise AssertionError("The sender never ran out of work.")

    def rows(self):
        names = ("webhooks", "outbox", "posts", "users")
        return [
            row for n in names for row in self.store.database.read(f"SELECT * FROM discord_{n}")
        ]


@pytest.fixture(scope="module")
def shared_store(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("posting")) as store:
        yield store


@pytest.fixture
def table(shared_store):
    return Posting(shared_store)


def shown(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def test_a_burst_is_one_message_and_holds_only_what_the_tv_sees(table):
    table.note("One")
    table.note("Psst", secret=True)
    table.act(table.gm, "no-go", text="Spiders")
    table.note("Two")
    assert list(table.send().messages.values()) == ["**Sam:**\n> One\n**Sam:**\n> Two"]


def test_text_stays_text():
    text = "@everyone <@1> [a](https://b.example) discord.gg/c ||d|| :e:\n  # f\n  - g\n-# h `i` \\"
    rows = rows_of(readied(Line("1", ("all",), f"Sam:\n{text}"), str), str)
    quote = "\n".join(row.removeprefix("> ") for row in rows[1:])
    assert shown(quote).split() == text.split()
    assert not re.search(r"(?m)@\w|://|discord\.|[][<>|#`]|^\s*-|:e", re.sub(r"\\.", "x", quote))


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("**Look** [here](https://b.example/a_b)", "**Look** here (<https://b.example/a_b>)"),
        ("See https://b.example/c?d=1.", "See <https://b.example/c?d=1>."),
        ("~~a **b**~~ *c\nd* 2*3", "~~a~~ ~~**b**~~ *c*\n> *d* 2\\*3"),
        ("**a _b_**, *c*~~d~~", "**a** ***b***, *c*\u200b~~d~~"),
        ("[x](<https://b.example/\\> `a`>)", "x (<https://b.example/%3E%20%60a%60>)"),
        ("*@everyone* https://discord.gg/c", "*@\u200beveryone* https\\://discord\u200b.gg/c"),
        ("the **host’s** key", HIDDEN),
    ],
)
def test_a_note_keeps_its_emphasis_and_links_with_each_address_in_sight(table, typed, posted):
    table.note(typed)
    assert table.send().text == f"**Sam:**\n> {posted}"


def test_a_long_paragraph_is_split_between_its_links_and_emphasis(table):
    table.note("**bold** https://b.example/c " * 200)
    text = table.send().text
    assert (text.count("**bold**"), text.count("<https://b.example/c>")) == (200, 200)


def test_no_invite_token_or_webhook_is_posted_even_from_a_note(table):
    _, token, invite = table.keys
    other = create_table(table.store, "contingency")
    secrets = [token, f"code:{invite.upper()}!", f"_{token}_", TOKEN, "the host’s key"]
    secrets += [f"<http://t.example/#join={other.table}.{other.invite}>", table.channel.url]
    table.note(" and ".join([*secrets, new_token()[:30] + "aB", "incomprehensible"]))
    assert table.send().text.endswith(f"> {f'{HIDDEN} and ' * 8}incomprehensible")


@pytest.mark.parametrize("unit", ["word ", "*", "🎲", "a\n"])
def test_a_long_note_is_split_with_nothing_lost_and_erased_whole(table, unit):
    line = table.note(unit * (4500 // len(unit)))
    channel = table.send()
    assert len(channel.messages) > 2
    assert all(len(text.encode("utf-16-le")) <= 4000 for text in channel.messages.values())
    told = shown(channel.text.removeprefix("**Sam:**")).replace("> ", "")
    assert "".join(told.split()) == "".join(line.quote.split())
    table.campaign.erase(table.sam, line.id)
    assert [len(text) < 50 for text in table.send().messages.values()] == [True]


def test_an_undo_takes_its_lines_out_whether_or_not_they_were_sent(table):
    for sent in (True, False):
        table.act(table.gm, "add-counter", name="Doom")
        if sent:
            assert "Doom" in table.send().text
        table.act(table.gm, "undo")
        assert table.send().messages == {}
    table.note("Stays")
    table.act(table.gm, "add-counter", name="Doom")
    table.send()
    table.act(table.gm, "undo")
    assert table.send().text == "**Sam:**\n> Stays"


def test_an_edit_and_its_erasure_change_the_message_and_keep_its_neighbours(table):
    line = table.note("First")
    table.note("Neighbour")
    table.send()
    table.edit(line, "Second " * 600)
    [message] = table.send().messages.values()
    assert re.fullmatch(
        r"(?s)\*\*Sam:\*\*\n> Second.*at the table\)\n-# edited.*Neighbour", message
    )
    table.campaign.erase(table.sam, line.id)
    assert not re.search("First|Second", table.send().text)


def test_words_erased_while_they_are_on_their_way_are_taken_back(store):
    table = Posting(store)
    line = table.note("Regretted")
    turn, call = table.begin()
    assert table.begin() == (None, None)
    table.campaign.erase(table.sam, line.id)
    turn.finish(table.deliver(call), 0)
    assert "Regretted" in table.channel.text
    assert "Regretted" not in repr(table.rows()) + table.send().text


def test_a_message_whose_erasure_is_refused_is_deleted(table):
    line = table.note("Regretted")
    table.send()
    table.campaign.erase(table.sam, line.id)
    table.begin()[0].finish(DiscordReply("refused"), 0)
    assert table.send().messages == {}


def test_a_message_that_was_deleted_in_discord_holds_nothing_up(table):
    line = table.note("Moderated")
    table.send().messages.clear()
    table.edit(line, "Again")
    table.note("Next")
    assert table.send().text == "**Sam:**\n> Next"


def test_after_a_long_absence_old_lines_are_left_out_but_no_erasure_is(table):
    line = table.note("Regretted")
    table.send()
    table.campaign.erase(table.sam, line.id)
    for number in range(MOST_WAITING + 12):
        table.note(f"Line {number}.")
    table.begin()[0].finish(DiscordReply("failed"), 0)
    assert table.outbox.numbers(1) == []
    text = table.send().text
    assert ("Regretted" in text, "12 earlier lines" in text) == (False, True)
    assert re.findall(r"Line (\d+)", text) == [str(n + 12) for n in range(MOST_WAITING)]


class Asked(Step, frozen=True, kw_only=True, tag="asked/1"):
    who: str

    def offers(self, sight):
        yield Offer("answer", "Answer", self.who, lambda play: None)


def test_only_a_public_wait_for_one_person_counts():
    table = Table("contingency", starter=True)
    sam = table.join("Sam").id
    steps = [Asked(who=sam), Asked(who=sam, audience=(*GM_ONLY, sam)), Asked(who="all")]
    table.referee.write([Write(str(n), None, replace(s, id=str(n))) for n, s in enumerate(steps)])
    assert public_waits(table.referee).waits == [("0", sam)]


@pytest.mark.parametrize("how", ["at a screen", "by their own move"])
def test_whoever_has_seen_a_prompt_is_pinged_only_if_it_lasts(table, how, monkeypatch):
    table.act(table.sam, "claim")
    if how == "at a screen":
        table.present.append(table.sam)
        [hero] = table.campaign.referee.viewer(table.sam).seat.characters
        table.act(table.gm, "trouble", what="harm", who=[hero])
    else:
        table.act(table.sam, "act", attribute="dom")
    table.outbox.set_user(table.sam, "1" * 18)
    assert (table.send().pings, table.outbox.has_work()) == ([], False)
    due = next_turns(table.store.database)[table.keys.table]
    assert 0 < due - now() <= PATIENCE_MILLISECONDS
    monkeypatch.setattr("tableside.log.outbox.time", SimpleNamespace(time_ns=lambda: due * 10**6))
    assert table.send().pings == ["1" * 18]
    assert next_turns(table.store.database)[table.keys.table] is None


def test_a_prompt_that_a_standing_order_leads_to_has_not_been_seen():
    yard = Yard({"skills": {"Guns": 8}}, {})
    yard.change(yard.bram, npc=False)
    kim = yard.seat("Kim", yard.bram)
    offer = next(one for one in kim.offers() if one.verb == "standing-orders")
    yard.commit(yard.referee.decide(kim.id, offer.id, {"orders": ["defend"]}))
    yard.act("attack", dice=dice(0))
    follow_orders(yard, lambda decide: yard.commit(decide(yard.referee)))
    waits = public_waits(yard.referee)
    assert ([seat for _, seat in waits.waits], waits.noticed) == ([kim.id], [])


def test_a_removed_seat_leaves_no_discord_id(store):
    table = Posting(store)
    for seat in (table.gm, table.sam):
        table.outbox.set_user(seat, "1" * 18)
    table.act(table.gm, "remove-seat")
    assert list(table.outbox.users()) == [table.gm]


def test_nobody_is_waited_for_whose_standing_order_is_about_to_answer():
    yard = Yard({"skills": {"Guns": 3}}, {})
    yard.change(yard.bram, npc=False)
    kim = yard.seat("Kim", yard.bram)
    yard.act("attack", dice=dice(0))
    assert [seat for _, seat in public_waits(yard.referee).waits] == [kim.id]
    offer = next(one for one in kim.offers() if one.verb == "standing-orders")
    yard.commit(yard.referee.decide(kim.id, offer.id, {"orders": ["defend"]}))
    assert public_waits(yard.referee).waits == []


def test_an_action_and_its_place_in_the_outbox_are_saved_together_or_not_at_all(table, monkeypatch):
    def fail(*_):
        raise Unavailable("The disk is full.")

    monkeypatch.setattr("tableside.log.appends.enqueue", fail)
    with pytest.raises(Unavailable):
        table.note("Lost")
    assert "Lost" not in repr(list(table.store.entries(table.keys.table)))
    set_webhook(table.store, table.keys.table, "")
    assert table.note("No webhook, so no outbox")


def test_a_backup_keeps_what_was_yet_to_be_posted_and_a_deleted_table_keeps_nothing(
    store, tmp_path
):
    table = Posting(store)
    table.note("Owed")
    back_up(store.database, tmp_path / "backup")
    store.delete(table.keys.table)
    assert (table.rows(), next_turns(store.database)) == ([], {})
    restore(store, tmp_path / "backup", keep_webhooks=True)
    assert "Owed" in table.send().text


def test_a_restored_table_posts_nothing_and_tells_its_gm_why(store, tmp_path):
    table = Posting(store)
    table.note("Owed")
    back_up(store.database, tmp_path / "backup")
    store.delete(table.keys.table)
    assert restore(store, tmp_path / "backup").disconnected == 1
    webhook = Outbox(store.database, table.keys.table).webhook()
    assert (webhook.address, next_turns(store.database)) == ("", {})
    assert "restored from a backup" in webhook.problem
