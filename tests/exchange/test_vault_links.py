"""Links in a vault reach the notes that they reach in Obsidian, for the GM and for a player."""

import posixpath
import re
import unicodedata
from functools import partial
from random import Random
from urllib.parse import quote

import pytest
from msgspec import json
from msgspec.structs import replace

from tableside.exchange.markdown import read_markdown
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.editing import add_pages, hide, reveal, write
from tableside.table.atlas.embedding import PageDrawing
from tableside.table.atlas.records import Handout, Page, Piece
from tableside.table.opening import upgrading
from tableside.testing import Rig
from tests.table.adventures.comparing import load, saved


class Vault(Rig):
    def __init__(self, files, *shown):
        super().__init__("contingency")
        self.read = read_markdown({f"{path}.md": text for path, text in files.items()})
        self.do(partial(add_pages, self.read.trees))
        for path in shown:
            self.do(partial(reveal, self.note(path), None))

    def note(self, path):
        return next(p for p in self.all(Page) if p.path == f"{path}.md" and not p.source.part)

    def html(self, page, *, player=False):
        atlas = Atlas(self.sight.public() if player else self.sight)
        return "".join(PageDrawing(atlas, atlas.page(page.id), {}).pieces())

    def links(self, page, *, player=False):
        found = re.findall(r'<a data-page="(\w+)"[^>]*>(.*?)</a>', self.html(page, player=player))
        return {words: id for id, words in found}

    @property
    def players_bytes(self):
        return json.encode(self.sight.public().all(Handout)).decode()


NAMES = ["Inn", "Mill (old)", "Café", "Cafe", "Мельница", "酒場", "v1.2", "Oddny’s"]
FOLDERS = ["", "dirN/", "dirS/", "dirS/dirÉ/", "dirN/dirS/", "dirN/dirS/dirÉ/", "dirПорт/"]


def obsidians_choice(paths, written, source):
    """The rules, stated apart from the product's: a whole path, else the nearest and shortest."""
    folder, sought = posixpath.dirname(source).lower(), written.lower()
    if sought.startswith("."):
        sought = posixpath.normpath(posixpath.join(folder, sought))
    whole = [path for path in paths if path.lower() == sought.lstrip("/")]
    fitting = [path for path in paths if path.lower().endswith(f"/{sought}")]
    fitting.sort(key=lambda path: (not path.lower().startswith(folder), len(path), path.lower()))
    return (whole or fitting)[0]


def random_link(random, paths, source, words):
    target = random.choice(paths)
    parts = target.split("/")
    relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{source}"))
    ways = [parts[-1], target, f"/{target}", "/".join(parts[-2:]), f"./{relative}", "alias"]
    written = random.choice(ways)
    if written == "alias":
        written = f"Byname {paths.index(target)}"
    else:
        target = obsidians_choice(paths, written, source)
    written = random.choice([str, str.upper, partial(unicodedata.normalize, "NFD")])(written)
    anchor = random.choice(["", "#Yard", "#^well"])
    forms = [
        f"[[{written}{anchor}|{words}]]",
        f"[{words}]({quote(written, safe='/()')}.md{anchor})",
        f"[{words}](<{written}.md{anchor}>)",
        f"|a|b|\n|-|-|\n|[[{written}.md{anchor}\\|{words}]]|end|",
        f"> [!tip]\n> - [[ {written}{anchor} |{words}]]",
    ]
    return random.choice(forms), target


@pytest.mark.parametrize("seed", range(12))
def test_each_link_reaches_the_note_that_obsidian_gives_whoever_reads_it(seed):
    random = Random(seed)
    names = random.sample(NAMES, 4)
    paths = random.sample([folder + name for folder in FOLDERS for name in names], 12)
    files, expected = {}, {}
    for number, path in enumerate(paths):
        links = {f"w{n}": random_link(random, paths, path, f"w{n}") for n in range(8)}
        body = "\n\n".join(text for text, _ in links.values())
        files[path] = f"---\naliases: [Byname {number}]\n---\n{body}\n\n## Yard\nDeep. ^well"
        expected[path] = {words: target for words, (_, target) in links.items()}
    shown = random.sample(paths, 7)
    vault = Vault(files, *shown)
    assert (vault.read.links.working, vault.read.links.dead) == (96, 0)
    for path in random.sample(paths, 3):
        name = random.choice([*names, "Eel Market #2", "A|B [c]"])
        vault.do(partial(write, replace(vault.note(path), name=name)))
    vault.do(partial(write, Page(kind="note", name=names[0])))
    for path, targets in expected.items():
        ids = {words: vault.note(target).id for words, target in targets.items()}
        assert vault.links(vault.note(path)) == ids
        if path in shown:
            open_ids = {words: id for words, id in ids.items() if targets[words] in shown}
            assert vault.links(vault.note(path), player=True) == open_ids
            html = vault.html(vault.note(path), player=True)
            assert html.count("<td>end</td>") == files[path].count("|end|")
    hidden = [vault.note(path).id for path in paths if path not in shown]
    assert not re.search("|".join(["dir", "byname", "well", *hidden]), vault.players_bytes, re.I)


def test_a_link_follows_its_page_to_a_name_that_no_link_can_hold():
    vault = Vault({"Eels": "Wet.", "Log": "See [[Eels]]."}, "Eels", "Log")
    for name in ("Eel Market #2", "Eel | Market"):
        vault.do(partial(write, replace(vault.note("Eels"), name=name)))
        for player in (False, True):
            assert vault.links(vault.note("Log"), player=player) == {name: vault.note("Eels").id}


def test_a_link_from_an_earlier_version_stays_with_its_page():
    vault = Vault({})
    stored = [
        Page(kind="note", name="Inn"),
        Page(kind="note", name="Log", pieces=(Piece("", "[[Inn|it]]"),)),
    ]
    inn, log = (vault.do(lambda play, page=page: play.put(page)) for page in stored)
    vault.do(partial(add_pages, read_markdown({"Inn.md": "Another."}).trees))
    vault.do(partial(write, replace(inn, name="Log")))
    assert vault.links(log) == {"it": inn.id}


def test_a_players_copy_from_an_earlier_version_is_renewed_once():
    vault = Vault(
        {"N/Inn": "", "S/Inn": "", "Log": "|a|\n|-|\n|[[S/Inn\\|it]]|"}, "N/Inn", "S/Inn", "Log"
    )
    today = vault.named(Handout, "Log")
    vault.do(lambda play: play.change(today, targets=(), pieces=(Piece("", "|[[Inn|it]]|"),)))
    stored = json.decode(json.encode(list(vault.referee.state.records.values())))
    earlier = [{key: one[key] for key in one if key != "targets"} for one in stored]
    [renewal] = upgrading(vault.referee, earlier).writes
    assert renewal.after == json.decode(json.encode(today))
    assert upgrading(vault.referee, stored) is None


def test_a_link_to_a_hidden_page_does_not_pass_to_its_revealed_namesake():
    vault = Vault({"North/Inn": "", "South/Inn": "", "Log": "[[South/Inn]]"}, "North/Inn", "Log")
    assert vault.html(vault.note("Log"), player=True) == "<p>Inn</p>\n"


def test_links_and_sources_come_through_an_adventure_file():
    files = {
        "N/Inn": "",
        "S/Inn": "---\naliases: Bar\n---",
        "S/Log": "[[Inn|a]] [[Bar|b]] [[N/Inn|c]]",
    }
    first, second = Vault(files), Vault({})
    load(second, saved(first).text)
    south, north = second.note("S/Inn"), second.note("N/Inn")
    assert second.links(second.note("S/Log")) == {"a": south.id, "b": south.id, "c": north.id}
    assert south.source == first.note("S/Inn").source


def test_a_link_among_namesakes_keeps_its_page_through_an_adventure_file():
    first, second = Vault({}), Vault({})
    tavern, log = (
        first.do(partial(write, Page(kind="note", name=name, pieces=(Piece("", text),))))
        for name, text in (("Tavern", "Older."), ("Log", "See [[Inn]]."))
    )
    first.do(partial(write, Page(kind="note", name="Inn", pieces=(Piece("", "Meant."),))))
    first.do(partial(write, replace(tavern, name="Inn")))
    load(second, saved(first).text)
    [id] = second.links(second.named(Page, log.name)).values()
    assert second.sight.get(Page, id).pieces[0].text == "Meant."


def test_a_query_that_is_not_closed_ends_with_its_callout():
    query = "> [!note]- Letters\n> ```dataview\n> FROM [[hush]]\n\n"
    vault = Vault({"Log": f"{query}{query}## Goals\n\nSee [[Inn]].", "Inn": "Beds."}, "Log", "Inn")
    assert vault.links(vault.note("Log"), player=True) == {"Inn": vault.note("Inn").id}
    assert (vault.read.links.working, vault.read.links.dead) == (1, 0)
    assert "hush" not in vault.players_bytes


def test_a_link_to_a_heading_reaches_the_page_that_the_heading_became():
    moor = "Archetype: a\nTheme: b\n## Locations\n### Cold Inn\nDescription: c\nAspect: d"
    vault = Vault({"Moor": moor, "Log": "[[Moor#Cold Inn|it]] [[#Log|here]]"})
    log = vault.note("Log")
    assert vault.links(log) == {"it": vault.named(Page, "Cold Inn").id, "here": log.id}


MILL = "Wheel. %%hush%%\n\n## Loft\n- Dust ^dust\n- Owls\n### Beam\nOak\n"
MILL += "## Yard\nMud\n## Secret hush\nhush ^b"


@pytest.mark.parametrize(
    ("anchor", "words"),
    [
        ("", "Wheel Dust Owls Oak Mud"),
        ("#loft", "Dust Owls Oak"),
        ("#Loft#Beam", "Oak"),
        ("#^dust", "Dust"),
    ],
)
def test_an_embed_holds_its_note_heading_or_block(anchor, words):
    vault = Vault({"Mill": MILL, "Log": f"![[Mill{anchor}]]"}, "Mill", "Log")
    for player in (False, True):
        html = vault.html(vault.note("Log"), player=player)
        assert re.findall("Wheel|Dust|Owls|Oak|Mud", html) == words.split()


def test_an_embed_shows_a_player_nothing_that_is_hidden():
    log = "Day. ![[Mill]] ![[Mill#Secret hush]] ![[Mill#^b]]"
    log += " [[Mill#Secret hush]] ![[Hush]] ![[hush.png]]"
    vault = Vault({"Mill": MILL, "Hush": "hush", "Log": log}, "Mill", "Log")
    assert "hush" in vault.html(vault.note("Log"))
    assert "hush" not in (vault.players_bytes + vault.html(vault.note("Log"), player=True)).lower()
    vault.do(partial(hide, vault.note("Mill"), None))
    assert vault.html(vault.note("Log"), player=True).split() == ["<p>Day.", "Mill</p>"]


def test_embeds_that_circle_or_multiply_end_as_links():
    vault = Vault({f"N{n}": f"![[N{(n + 1) % 9}]] ![[N{n}]] " * 30 for n in range(9)})
    assert 0 < vault.html(vault.note("N0")).count('class="embed"') <= 200


@pytest.mark.parametrize(
    "code",
    [
        "```dataview\nLIST FROM #hush\n```",
        "> [!note]\n> ```statblock\n> hush\n> ```",
        "- a\n    ~~~leaflet\n    hush\n    ~~~",
        "`= this.hush` `$= dv.hush` `dice: [[hush]]` `INPUT[text:hush]` <% tp.hush %>",
        "[a [b] c](hush/Gone.md) [![d](hush.png)](hush/Gone) ^hush",
        "[a](obsidian://open?file=hush) ![b](file:///hush/b%20(1).png)",
        "%% a[^1] %%\n\n[^1]: hush\n    hush",
    ],
)
def test_queries_and_what_a_page_does_not_show_are_the_gms_alone(code):
    vault = Vault({"Log": f"Before\n\n{code}\n\nAfter\n\n```text\nA letter\n```"}, "Log")
    assert re.findall("Before|hush|After|A letter", vault.players_bytes) == [
        "Before",
        "After",
        "A letter",
    ]
    assert code in vault.note("Log").pieces[0].text
