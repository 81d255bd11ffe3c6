from tests.server.seats import new_table, refusal


def entries(server, game, **query):
    return server.http.get(f"/api/games/{game}/rules", params=query).json()["entries"]


def test_anyone_can_search_a_games_rules_with_a_typo(server):
    best = entries(server, "contingency", q="presure")[0]
    assert best["term"] == "Pressure"
    assert "](" not in best["text"]


def test_a_tables_reference_follows_its_house_rules(server):
    gm = new_table(server, "turbopulp")
    usual = gm.ask("rules")["entries"]
    gm.act("house-rules", extras=False)
    assert usual == entries(server, "turbopulp")
    assert (
        usual
        != gm.seat("Sam").ask("rules")["entries"]
        == entries(server, "turbopulp", rule="extras=no")
    )


def test_every_marked_term_has_a_page(server):
    terms, pages = (
        server.http.get(f"/api/games/contingency/rules/{rest}").json()[rest]
        for rest in ("terms", "pages")
    )
    own = [one["anchor"] for one in pages if one["chapter"] != "At any table"]
    assert [one["anchor"] for one in terms] == own != []
    assert "standing-orders" in [one["anchor"] for one in pages]


def test_a_game_need_have_no_reference(server, gm):
    assert entries(server, "duel", q="hit") == gm.ask("rules")["entries"] == []


def test_a_bad_request_for_rules_is_refused_with_its_cause(server, gm):
    def ask(**query):
        return refusal(server.http.get("/api/games/turbopulp/rules", params=query), 400)

    assert "200 characters" in ask(q="x" * 201)
    assert "rule=NAME=VALUE" in ask(rule="extras")
    assert "yes or no" in ask(rule="extras=perhaps")
    assert "at most 50" in ask(rule=["extras=no"] * 51)
    refusal(server.http.get(f"/api/tables/{gm.table}/rules"), 401)
