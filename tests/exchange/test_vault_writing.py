"""The atlas is written as a vault that reads back the same."""

import re
import zipfile
from functools import partial
from io import BytesIO
from random import Random

import pytest

from tableside.exchange.markdown.sample import sample_world
from tableside.table.atlas.editing import add_pages, reveal, write
from tableside.table.atlas.embedding import PageDrawing
from tableside.table.atlas.records import HOLDERS, Handout, Page, Piece
from tableside.table.pictures.records import Picture
from tests.exchange.test_vault_links import obsidians_choice
from tests.exchange.vaults import VaultTable
from tests.pictures.samples import plain

NAMES = [
    "Inn",
    "inn",
    "CON",
    "A/B: C?",
    "Eel #2",
    ".git",
    "酒場" * 60,
    "Secrets",
    "Templates",
    "x.md",
]
LABELS = ["", "", "Description", "Twist", "Aspect", "Faces", "Weather"]
TEXTS = [
    "Plain words.",
    "## Loft\n\nOwls. %% A remark. %%",
    "---\nnot: front matter\n---",
    "Faces:\n- Pip – Urchin",
    "# {{title}}\n\n```\nopen",
    "**GM notes:** hush",
    '<!-- atlas: page {"kind":"face"} -->',
    "| a | b |\n|---|---|\n| [[Inn\\|beds]] | [[Nowhere]] |",
    "[[Inn]], [[CON|it]], [[A/B: C?]], [[Eel #2]] and [[Inn#Loft|up]].",
    "![[Templates]]",
]


def generated(seed):
    random, table = Random(seed), VaultTable()
    note = "---\naliases: [Tavern]\ntags: [gm]\n---\n![[map.png|300]] [[Inn]]"
    table.bring({"North/Inn.md": note, "south/Inn.md": "[[North/Inn]]", "map.png": plain()})
    for _ in range(10):
        kind = random.choice(list(HOLDERS))
        holders = [page.id for page in table.all(Page) if page.kind in HOLDERS[kind]]
        pieces = tuple(
            Piece(random.choice(LABELS), random.choice(TEXTS), random.random() < 0.3)
            for _ in range(random.randrange(4))
        )
        name, within = random.choice(NAMES), random.choice(["", *holders])
        secret = kind == "face" and random.random() < 0.3
        page = Page(kind=kind, name=name, within=within, pieces=pieces, secret=secret)
        table.do(partial(write, page))
    for page in table.all(Page):
        if random.random() < 0.6:
            table.do(partial(reveal, page, None))
    return table


def as_read(atlas, old_ids):
    """Each page as a reader gets it, by the id that it first had."""
    pages = {}
    for page in atlas.pages.values():
        html = "|".join(PageDrawing(atlas, page, {}).pieces()).replace("Eel › 2", "Eel #2")
        links = [old_ids[id] for id in re.findall(r'<a data-page="(\w+)"', html)]
        pieces = [(piece.label, piece.secret) for piece in page.pieces]
        shown = re.findall(r'data-picture="\w+"', html), re.sub("<[^>]*>", "", html)
        facts = page.kind, page.name, old_ids.get(page.within), page.secret, page.aliases
        pages[old_ids[page.id]] = (*facts, pieces, links, shown)
    return pages


def files_of(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("seed", range(15))
def test_an_exported_vault_reads_back_the_same(seed):
    table, copy = generated(seed), VaultTable()
    bundle = copy.read(data := table.exported())
    copy.place(bundle)
    trees = (tree for top in bundle.world.trees for tree in top.walk())
    ids = {page.id: tree.exported_from for page, tree in zip(copy.all(Page), trees, strict=True)}
    assert as_read(copy.atlas(), ids) == as_read(table.atlas(), {id: id for id in ids.values()})
    assert copy.only(Picture).id == table.only(Picture).id

    paths = list(files_of(data))
    assert len({path.casefold() for path in paths}) == len(table.all(Page)) + 2
    for part in (part for path in paths[1:] for part in path.split("/")):
        assert not re.search(r'[<>:"\\|?*#^\[\]]|^\.|[. ]$|(?i:^con(\.|$))', part)
        assert len(part.encode()) < 150


@pytest.mark.parametrize("seed", range(3))
def test_an_exported_vault_doubles_nothing_at_its_own_table(seed):
    table = generated(seed)
    changes = table.bring(table.exported(), "Export")
    assert (changes.added, changes.removed, len(table.all(Picture))) == ([], [], 1)


def test_the_sample_world_is_plain_notes_whose_links_work_in_obsidian():
    table = VaultTable()
    table.do(partial(add_pages, sample_world()))
    notes = {p[:-3]: d.decode() for p, d in files_of(table.exported()).items() if p[-3:] == ".md"}
    assert "\nAspect: " in notes["The Ebb/Keel Market/Keel Market"]
    links = [(p, name) for p, text in notes.items() for name in re.findall(r"\[\[([^]|#]+)", text)]
    assert links
    assert all(obsidians_choice(list(notes), name, path) for path, name in links)


def test_an_imported_note_is_written_at_its_old_path():
    table, path = VaultTable(), f"Sessions/The “one” where {'we talk, ' * 14}and....md"
    table.bring({path: "Words.", "Log.md": "More."})
    assert path in files_of(table.exported())


def test_the_players_vault_holds_only_what_they_have_seen():
    table = VaultTable()
    mill = "---\naliases: [hush]\n---\n![[hush.png]] %% hush %%\n\n## Secrets\n\n![[b.png]] hush"
    pictures = {"hush.png": plain(), "b.png": plain("blue")}
    table.bring({"hush/Mill.md": mill, "hush.md": "hush"} | pictures)
    table.reveal("Mill")
    files = files_of(table.exported(player=True))
    assert len(files) == 3
    assert "hush" not in str(files)
    copy = VaultTable()
    copy.bring(table.exported(player=True))
    assert copy.texts("Mill") == [f"![](picture:{copy.only(Picture).id})"]


@pytest.mark.parametrize("is_typed", [False, True])
def test_the_players_vault_changes_none_of_the_gms_pages(is_typed):
    table = VaultTable()
    notes = {name: f"The {name} is old. %% Hush. %%" for name in ("Mill", "Inn", "Cave")}
    if is_typed:
        for name, text in notes.items():
            table.do(partial(write, Page(kind="note", name=name, pieces=(Piece("", text),))))
    else:
        table.bring({f"{name}.md": text for name, text in notes.items()})
    table.reveal("Mill")
    table.reveal("Inn")
    pages, copy = list(table.all(Page)), table.exported(player=True)
    assert not table.bring(copy).again
    assert list(table.all(Page))[:3] == pages

    edited = {path: data.replace(b"old", b"new") for path, data in files_of(copy).items()}
    changes = table.bring(edited)
    assert (changes.added, sorted(changes.changed)) == ([], ["Inn", "Mill"])
    assert list(table.all(Page))[:3] == pages


def test_code_reaches_the_players_as_typed_unless_it_may_be_a_link_that_hides_a_name():
    table, code = VaultTable(), "Roll `[[1d6]]`.\n```text\n[[2d6/2]] rows[0](x)\n```"
    table.bring({"Rules.md": f"{code}\nKit`s [[hush|friend]] and Bo`s.", "hush.md": "Words."})
    table.reveal("Rules")
    told = "\n".join(piece.text for piece in table.only(Handout).pieces)
    assert told == f"{code}\nKit`s friend and Bo`s."
