"""Each limit, on a server that would die if it took 300 MB more than it starts with."""

import json
import socket
import sys
import time
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.seats import eventually, metric, new_table, refusal, serve

MEGABYTE = b"x" * 1_000_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("capped"), None, "--open", "--max-tables", "1000") as server:
        new_table(server)
        process = psutil.Process(server.process.pid)
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 300_000_000,) * 2)
        yield server
        assert server.call("/api/health").status_code == 200
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    command = (sys.executable, "-m", "tests.server.hasty")
    with serve(tmp_path_factory.mktemp("hasty"), command=command) as server:
        yield server


def pour(server, start, chunk, times):
    """Sends until the server stops listening. Gives its answer, and how many chunks it took."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as raw:
        raw.sendall(start.encode())
        sent = 0
        with suppress(ConnectionError):
            for sent in range(times):  # noqa: B007
                raw.sendall(chunk)
        return raw.recv(10_000).decode(), sent


def head(seat, *more):
    lines = [f"POST {seat.path}/actions HTTP/1.1", "Host: localhost"]
    return "\r\n".join([*lines, f"Authorization: Bearer {seat.token}", *more, "", ""])


def closing(connection):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: connection.recv(timeout=20), None))
    return closed.value.rcvd


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(server, gm):
    answer, _ = pour(server, head(gm, "Content-Length: 9000000000"), b"", 0)
    assert answer.startswith("HTTP/1.1 413")


def test_a_body_of_no_stated_length_is_refused_as_it_passes_the_limit(server, gm):
    chunk = b"%x\r\n%b\r\n" % (len(MEGABYTE), MEGABYTE)
    answer, _ = pour(server, head(gm, "Transfer-Encoding: chunked"), chunk, 400)
    assert answer.startswith("HTTP/1.1 413")


def test_endless_headers_are_cut_off(server):
    answer, sent = pour(server, "GET / HTTP/1.1\r\nCookie: ", MEGABYTE, 400)
    assert answer.startswith("HTTP/1.1 431")
    assert sent < 100


def test_a_stranger_may_send_little(gm):
    assert "64,000 bytes" in refusal(gm.knock("x" * 70_000), 413)
    with gm.dial() as connection:
        connection.socket.sendall(b"\x81\xff" + (64_001).to_bytes(8) + bytes(4))
        assert closing(connection).code == 1009


def test_a_message_that_is_too_large_closes_its_socket(gm):
    with gm.screen() as screen:
        # Only the frame's header, which announces 2,000,001 bytes.
        screen.socket.socket.sendall(b"\x81\xff" + (2_000_001).to_bytes(8) + bytes(4))
        assert closing(screen.socket).code == 1009


def test_a_seated_screen_may_send_more_than_a_stranger(gm):
    with gm.screen() as screen:
        assert screen.ask("ping", n=1, padding="x" * 1_000_000)["n"] == 1


def test_a_socket_that_pings_and_never_reads_is_cut_off(gm):
    pings = (b"\x89\xfd" + bytes(4 + 125)) * 1000
    upgrade = (
        f"GET {gm.path}/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", gm.server.port), timeout=20) as raw:
        raw.sendall(upgrade.encode())
        assert raw.recv(1000).startswith(b"HTTP/1.1 101")
        with pytest.raises(ConnectionError):
            raw.sendall(pings * 300)


def test_deep_nesting_is_refused(server, gm):
    for key in ("answers", "unknown"):
        body = f'{{"offer": "x", "{key}": {{"text": {"[" * 500_000}{"]" * 500_000}}}}}'
        headers = {"authorization": f"Bearer {gm.token}"}
        assert refusal(server.http.post(f"{gm.path}/actions", content=body, headers=headers), 400)


def test_a_text_takes_twenty_thousand_characters_and_no_more(gm):
    gm.act("note", text="🎲" * 20_000)
    assert "20,000" in refusal(gm.send(gm.offer("note"), text="x" * 20_001), 400)


def test_a_table_has_so_many_seats(gm):
    assert [gm.knock(f"Player {n}").status_code for n in range(31)] == [200] * 31
    assert "32 seats" in refusal(gm.knock("One more"), 400)
    assert gm.ask("links")["invite"] == gm.invite


def test_a_seat_has_a_burst_of_requests_and_a_flood_slows_only_itself(gm, sam):
    with sam.screen() as screen:
        replies = (screen.ask("ping", n=n) for n in range(20_000))
        refused = next(reply for reply in replies if "error" in reply)
    assert refused["n"] >= 990
    assert "too much" in refused["error"]
    gm.act("note", text="Unaffected")
    assert eventually(lambda: sam.call("story").status_code == 200)


def test_guessing_invites_is_stopped_even_for_the_right_one(server, gm, sam):
    statuses = [gm.knock("Kim", f"guess{n}").status_code for n in range(25)]
    assert (statuses[:20], statuses[-1]) == ([403] * 20, 429)
    assert "wrong codes" in refusal(gm.knock("Kim"), 429)
    assert sam.call("view").status_code == 200
    assert new_table(server).knock("Kim").status_code == 200


def test_erasing_is_rationed(sam):
    statuses = [sam.call("erase", {"line": "none"}).status_code for _ in range(35)]
    assert (statuses[:30], statuses[-1]) == ([400] * 30, 429)


def test_an_open_server_lets_each_address_make_a_few_tables(server):
    def create(address):
        headers = {"x-forwarded-for": address}
        return server.http.post("/api/tables", json={"game": "duel"}, headers=headers).status_code

    assert [create(f"2001:db8::{n}") for n in range(11)] == [200] * 10 + [429]
    assert create("2001:db8:1::1") == 200
    refusal(server.call("/api/tables"), 401)


def test_a_full_open_server_still_serves_its_host(tmp_path):
    with serve(tmp_path, None, "--open", "--max-tables", "1") as server:
        server.ask("/api/tables", body={"game": "duel"})
        assert "Ask its host" in refusal(server.call("/api/tables", body={"game": "duel"}), 429)
        new_table(server)


def test_a_seat_has_so_many_screens(gm):
    with ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(gm.screen())
        with gm.dial() as connection:
            connection.send(json.dumps({"token": gm.token}))
            assert "20 screens" in closing(connection).reason


def test_a_screen_that_stops_reading_is_dropped_and_catches_up(server, gm, sam):
    note = gm.offer("note")
    with sam.dial(max_queue=1) as stalled:
        stalled.send(json.dumps({"token": sam.token}))
        sent = 0
        while not metric(server, "tableside_dropped_screens_total"):
            sent += 1
            assert gm.send(note, text=f"{sent} " + "🎲" * 19_000).status_code == 200
            assert sent < 900
    with sam.screen() as screen:
        assert screen.first["story"][-1]["text"].startswith(f"GM:\n{sent} ")


def test_whoever_dawdles_is_hung_up_on(hasty):
    gm = new_table(hasty)
    assert pour(hasty, "GET / HTTP/1.1\r\nHost", b"", 0)[0] == ""
    assert pour(hasty, head(gm, "Content-Length: 9"), b"{", 1)[0].startswith("HTTP/1.1 400")
    with gm.dial() as silent:
        assert closing(silent).code == 1000


def test_a_dead_screen_shows_as_away_and_a_quiet_one_stays(hasty):
    gm = new_table(hasty)
    sam = gm.seat("Sam")
    with gm.screen() as quiet, sam.dial(max_queue=0) as dead:
        dead.send(json.dumps({"token": sam.token}))
        assert quiet.until("present", sam.id)["present"] == [gm.id, sam.id]
        eventually(lambda: quiet.next()["present"] == [gm.id])


def test_an_idle_screen_is_shown_that_its_link_is_alive_and_need_not_ask(hasty):
    gm = new_table(hasty)
    with gm.screen() as idle:
        assert [idle.next() for _ in "ab"] == [{"is": "present", "present": [gm.id]}] * 2


def test_a_server_takes_so_many_sockets_and_fewer_strangers(hasty):
    gm = new_table(hasty)
    with ExitStack() as stack:
        strangers = [stack.enter_context(gm.dial()) for _ in range(8)]
        assert 1013 in [closing(stranger).code for stranger in strangers]
    eventually(lambda: metric(hasty, "tableside_sockets") == 0)
    with ExitStack() as stack:
        for _ in range(8):
            stack.enter_context(gm.screen())
        assert "too many connections" in closing(stack.enter_context(gm.dial())).reason


def test_an_idle_table_leaves_memory_and_a_watched_one_stays(hasty):
    idle, watched = new_table(hasty), new_table(hasty)
    idle.act("note", text="Before")
    with watched.screen():
        eventually(lambda: metric(hasty, "tableside_open_tables") == 1)
        time.sleep(1.5)
        assert metric(hasty, "tableside_open_tables") == 1
    assert idle.notes() == ["Before"]
