import re

import pytest
from websockets.exceptions import InvalidStatus

from tableside.refusal import Refusal
from tableside.server.addresses import network, public_url
from tableside.server.client import STATIC
from tableside.server.guard import Guard
from tableside.server.settings import ServerSettings
from tests.server.seats import refusal


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1", ""])
def test_another_sites_page_is_refused_even_with_a_token(server, gm, origin):
    headers = {"origin": origin, "authorization": f"Bearer {gm.token}"}
    assert "other sites" in refusal(server.http.get(f"{gm.path}/view", headers=headers), 403)
    with pytest.raises(InvalidStatus, match="403"), gm.dial(origin=origin):
        pass


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.example"])
def test_a_name_that_another_site_points_here_is_refused(server, host):
    headers = {"host": host, "origin": f"http://{host}"}
    assert "--public-url" in refusal(server.http.get("/api/games", headers=headers), 403)


@pytest.mark.parametrize("host", ["localhost:8420", "192.168.1.7:8420", "[::1]:8420", "LOCALHOST"])
def test_the_servers_own_page_is_let_in_by_any_of_its_addresses(server, host):
    headers = {"host": host, "origin": f"http://{host}"}
    assert server.http.get("/api/games", headers=headers).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/health", "/api/tables", "/nothing"])
def test_every_answer_carries_a_strict_policy(server, path):
    headers = server.http.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_the_client_is_compressed_and_cached(server):
    page = server.http.get("/")
    again = server.http.get("/", headers={"if-none-match": page.headers["etag"]})
    assert (page.headers["cache-control"], again.status_code) == ("no-cache", 304)
    script = server.http.get(re.search(r'src="(assets/.*?\.js)"', page.text)[1])
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]


def test_the_invite_and_the_table_need_only_three_scripts(server):
    named = set(re.findall(r"assets/([\w-]+\.js)", server.http.get("/").text))
    scripts = "".join(server.http.get(f"/assets/{name}").text for name in named)
    imported = set(re.findall(r'(?:from|import)"\./([\w-]+\.js)"', scripts))
    assert (len(named), imported < named, bool(imported)) == (3, True, True)


@pytest.mark.parametrize(
    "name", ["..%2F..%2Fapp.py", "%2E%2E", "..%5Cindex.html", "a%00.js", "x.js"]
)
def test_only_the_clients_own_files_are_served(server, name):
    assert refusal(server.http.get(f"/assets/{name}"), 404)


def test_a_games_illustrations_and_the_emblems_are_served_and_no_other_file_of_the_game(server):
    art = server.http.get("/api/games/fate/art/ambush.svg")
    assert (art.headers["content-type"], "<title>" in art.text) == ("image/svg+xml", True)
    assert refusal(server.http.get("/api/games/fate/art/theme.svg"), 404)
    assert server.http.get("/api/games/no-such-game/art/default.svg").is_client_error
    [owl] = (STATIC / "assets").glob("emblem-owl-*.svg")
    assert "game-icons.net" in server.http.get(f"/assets/{owl.name}").text


@pytest.mark.parametrize(
    ("peer", "forwarded", "caller"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("10.0.0.2", ["198.51.100.1, 192.0.2.1", "10.0.0.3"], "192.0.2.1"),
        ("::ffff:10.0.0.2", ["2001:db8::1:2"], "2001:db8::"),
        ("10.0.0.2", [], "10.0.0.2"),
    ],
)
def test_only_our_own_proxies_are_believed_about_the_caller(peer, forwarded, caller):
    settings = ServerSettings(host_key="", host="", port=0, proxies=(network("10.0.0.0/24"),))
    assert Guard(settings).caller(peer, forwarded) == caller


def test_the_hosts_key_is_for_its_owner_alone(server):
    assert (server.data / "host-key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("example.org", "https://example.org/"),
        (" HTTPS://Example.org:443/play ", "https://example.org/play/"),
        ("http://example.org:8080/a/b/", "http://example.org:8080/a/b/"),
        ("https://würfel.example", "https://xn--wrfel-kva.example/"),
        ("http://[::1]:81", "http://[::1]:81/"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would(typed, meant):
    assert public_url(typed) == meant


@pytest.mark.parametrize("typed", ["", "ftp://a", "https://a:port", "https://a/?b", "https://u@a"])
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(Refusal, match="must look like"):
        public_url(typed)
