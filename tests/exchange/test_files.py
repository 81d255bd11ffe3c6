import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.exchange import limits
from tableside.exchange.files import read_path
from tableside.exchange.foreign.plaintext import read_html
from tableside.exchange.report import report_of
from tableside.kit import Character, Refusal
from tableside.testing import Rig
from tests.exchange.samples import (
    BACKUP,
    CORTEX,
    FOUNDRY_FATE,
    REGION,
    bring,
    exported,
    fari,
    read,
    zipped,
)

INES = json.dumps(fari(6), ensure_ascii=False, indent=1)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (INES.encode("utf-8-sig"), "ines.json"),
        (INES.replace("\n", "\r\n"), "INES.JSON"),
        (f"\n{INES}", "ines.json.txt"),
        (INES, "ines"),
    ],
    ids=range(4),
)
def test_a_file_reads_the_same_however_it_was_saved(data, name):
    assert read(data, name) == read(fari(6))


BAD = [
    (b"", "a.json", "empty"),
    (INES[:300], "a.json", "cut short"),
    ('{\n"name": Ines}', "a.json", "line 2, column 9"),
    (INES.encode("cp1252"), "a.json", "not UTF-8"),
    (INES.encode("utf-16"), "a.json", "not UTF-8"),
    ("Café".encode("cp1252"), "a.md", "not UTF-8"),
    ("<!doctype html>", "a.json", "web page"),
    ("[" * 100_000, "a.json", "nested too deeply"),
    ('{"a": ' + "9" * 9000 + "}", "a.json", "number that is too long"),
    ({"name": "left-pad"}, "a.json", "no kind that we know"),
    ({"fariType": "character", "pages": "none"}, "a.json", "“pages” should be a list"),
    ({"fariType": "character", "name": "Ines"}, "a.json", "has no sheet"),
    ({"fariType": "full", "characters": []}, "a.json", "no characters or scenes"),
    ({"characters": [fari(2)] * 501}, "a.json", "may hold 500"),
    ({"pages": [{"sections": [0] * 200_000}]}, "a.json", "over 150,000 things"),
    ({"tableside": "character", "format": 99}, "a.json", "newer tableside"),
    (b"%PDF-1.7", "sheet.json", "a PDF"),
    (b"SQLite format 3\0", "a.sqlite3", "tableside restore"),
    ("a,b", "a.csv", "not a kind of file"),
    ("title = Gate", "a.toml", "Line 1"),
    (zipped({"a.md": REGION})[:-30], "a.zip", "damaged or cut short"),
    (zipped({"a.md": "# a\n" * 490_000}), "a.zip", "100,000 headings"),
    (zipped({"a.md": "a" * 2_000_000}), "a.zip", "line that is too long"),
    (b"PK\3\4" + b"PK\1\2" * 200_000, "a.zip", "100,000 other files"),
    ({"tableside": "notes", "files": {"a/" * 600: "x"}}, "a.json", "path .* is over 1,000"),
    (json.dumps(CORTEX)[:-1] + ',"a":' + "[" * 99 + "]" * 99 + "}", "a.json", "over 50 deep"),
    ("[" + "0," * 1_000_001, "a.json", "1,000,000 commas"),
    (CORTEX | {"flags": ["a"] * 10_001}, "a.json", "10,000 hidden or unknown"),
    (zipped({"a.png": "x"}), "a.zip", "no Markdown notes"),
]


@pytest.mark.parametrize(("content", "name", "cause"), BAD, ids=[cause for *_, cause in BAD])
def test_a_bad_file_is_refused_with_its_cause(content, name, cause):
    with pytest.raises(Refusal, match=cause):
        read(content, name)


def test_an_oversize_file_is_refused_and_so_is_a_zip_that_would_unpack_to_one(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1000)
    for content in ("x" * 1001, zipped({"a.md": "x" * 1001})):
        with pytest.raises(Refusal, match="too large"):
            read(content, "a.md")


def test_a_folder_reads_the_same_from_a_disk_a_zip_file_and_a_browser(tmp_path):
    notes = {"Places/Reeds.md": REGION, "Ideas.md": "See [[The Reeds]]."}
    files = notes | {"map.png": "x", ".trash/Old.md": "Gone", "__MACOSX/._Ideas.md": "\0"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    bundle = read_path(tmp_path)
    assert bundle == read(zipped(files), f"{tmp_path.name}.zip")
    sent = {"files": notes, "others": ["map.png", ".trash/"], "folder": tmp_path.name}
    assert bundle == read({"tableside": "notes"} | sent)
    report = report_of(bundle)
    assert report.regions[0].locations[0].faces[0].name == "Ines Varga"
    assert report.pages == ["Ideas"]
    assert "Left out, as not Markdown: 1 file." in report.unplaced


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("one<div>two</div><div><br></div>three", "one\ntwo\nthree"),
        ("<ul><li>a</li><li>b</li></ul>", "- a\n- b"),
        ("Hi<script>alert(1)</script><img src=x onerror=alert(1)>", "Hi"),
        ("&lt;Redacted&gt; and <Redacted>, 1 < 2", "<Redacted> and <Redacted>, 1 < 2"),
        ("Salt&not pepper", "Salt&not pepper"),
        ("Ask @UUID[Actor.x1]{Odile}", "Ask Odile"),
        ("Ask @UUID[Actor.x1] or @Actor[Odile]", "Ask (a link in Foundry) or Odile"),
        (
            '<b title="a > b">See</b> <a href="http://a.test/?b&c">it</a>',
            "See it (http://a.test/?b&c)",
        ),
        ("one\ntwo<b>, a<b and <![c", "one\ntwo, a<b and <![c"),
        ("\x1b[31mred&#27;", "red"),
    ],
)
def test_html_becomes_plain_text(html, text):
    assert read_html(html) == (text, "")


def test_what_follows_an_unfinished_comment_or_quotation_is_held_back():
    for opening in ("<!-- ", '<b title="'):
        told, secret = read_html(f"Hi{opening}<section class=secret>A spy</section>")
        assert "spy" not in told
        assert "A spy" in secret


def own_character():
    rig = Rig("plot-stress", starter=True)
    return json.loads(exported(rig, rig.all(Character)[0]))


def places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


FILES = [json.dumps(one) for one in (BACKUP, FOUNDRY_FATE, CORTEX, own_character())]
JUNK = [None, True, -1, 7, 1e300, 10**30, "", "\ud800", "x" * 300, [], [[]], {}, {"0": {}}, ["a"]]


@settings(max_examples=250)
@given(st.sampled_from(FILES), st.sampled_from(["fate", "plot-stress"]), st.randoms())
def test_a_damaged_file_is_refused_or_leaves_a_table_that_works(file, game, random):
    damaged = json.loads(file)
    for holder, key in random.sample(list(places(damaged)), 3):
        holder[key] = random.choice(JUNK)
    rig = Rig(game)
    with suppress(Refusal):
        bring(rig, damaged)
    before = dict(rig.referee.state.records)
    rig.reload()
    assert rig.referee.state.records == before
    assert rig.gm.view().offers
