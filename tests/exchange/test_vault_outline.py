"""An update reads few notes, and gives what reading them all would give."""

from random import Random

import pytest

from tableside.table.atlas.records import Page
from tests.exchange.vaults import VaultTable

LORE = {f"Lore/Tale {n}.md": f"Tale number {n}, of [[Ada]] and [[Quay]]." for n in range(12)}
PATHS = ["Quay.md", "Quay/Ada.md", "Quay/Bell.md", "Ada.md", "People/Bram.md", "Fen/Quay.md"]
TEXTS = [
    "Plain words, and [[Bell]].",
    "---\ntype: npc\n---\nTall.",
    "---\naliases: [Cora]\n---\nMasked.",
    "---\ntype: location\n---\nWet.",
    "---\ntype: region\n---\nWide.",
    "Description: Busy.\nAspect: Loud\nFaces:\n- [[Ada]] – Pilot\n- Cora – Spy",
    "Description: Still.\nAspect: Quiet\nFaces:\n- Bram – Cook\n- Tale 3 – Ghost",
]


def pages_at(table):
    where = {page.id: (page.path, page.source.part) for page in table.all(Page)}
    return {
        where[page.id]: (
            (page.name, page.kind, page.pieces, page.secret, where.get(page.within)),
            {checksum: where[id] for checksum, id in page.targets},
        )
        for page in table.all(Page)
    }


def test_an_update_reads_only_the_changed_note():
    table = VaultTable()
    table.bring(LORE)
    bundle = table.read(LORE | {"Lore/Tale 3.md": "Retold."}, outlined=True)
    assert [tree.name for tree in bundle.world.trees] == ["Tale 3"]
    changes = table.place(bundle)
    assert (changes.changed, changes.unchanged, changes.removed) == (["Tale 3"], 11, [])


@pytest.mark.parametrize("seed", range(8))
def test_reading_few_notes_gives_the_same_pages_as_reading_all(seed):
    random, files, few, whole = Random(seed), dict(LORE), VaultTable(), VaultTable()
    for _ in range(25):
        path = random.choice(PATHS)
        if path in files and random.random() < 0.4:
            text = files.pop(path)
            if random.random() < 0.5:
                files[random.choice(PATHS)] = text
        else:
            files[path] = random.choice(TEXTS)
        assert few.bring(files).summary == whole.bring(files, outlined=False).summary
        assert pages_at(few) == pages_at(whole)
