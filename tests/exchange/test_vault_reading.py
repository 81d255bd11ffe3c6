"""What the notes of a vault become, and what the preview says of them."""

import io
import unicodedata
import zipfile

import pytest
from PIL import Image

from tableside.exchange.folders import read_folder, read_notes
from tableside.exchange.markdown import read_markdown
from tableside.exchange.markdown.amending import amend
from tableside.exchange.zip_files import read_zip
from tableside.refusal import Refusal
from tableside.table.atlas.properties import properties_in
from tests.exchange.vaults import VaultTable


def outline(trees):
    return [(tree.kind, tree.name, *outline(tree.holds)) for tree in trees]


@pytest.mark.parametrize(
    "text",
    [
        "# `fas:User` Mara Voss - **Lee**\n## Description\nTall.\n## Locations\n[[Inn]], [[Mill]]",
        "Description: Tall.\nFace: round and pale",
        "- a\n  ```\n  # Moor\n  ```\nTheme: Loss",
    ],
)
def test_a_note_without_good_evidence_stays_a_note_under_its_files_name(text):
    assert outline(read_markdown({"Players/Mara.md": text}).trees) == [("note", "Mara")]


@pytest.mark.parametrize("code", ["", "- ```\n"])
def test_a_secret_heading_is_found_after_a_list_of_any_depth(code):
    [note] = read_markdown({"Log.md": f"{code}{'- ' * 500}a\n## The truth\nRats."}).trees
    assert [piece.secret for piece in note.pieces if "Rats" in piece.text] == [True]


def test_front_matter_can_state_a_kind():
    assert read_markdown({"Pip.md": "---\ntype: NPC\n---\nShort."}).trees[0].kind == "face"


@pytest.mark.parametrize("listed", ["[[Greta Voss]]", "Greta Voss", "[[NPCs/Greta Voss]]"])
def test_a_listed_face_and_their_own_note_are_one_page(listed):
    place = f"Description: Loud.\nFaces:\n- {listed} – Miller"
    world = read_markdown({"Mill.md": place, "Pier.md": place, "NPCs/Greta Voss.md": "Tall."})
    assert outline(world.trees) == [
        ("location", "Mill", ("face", "Greta Voss")),
        ("location", "Pier"),
    ]
    [greta] = world.each("face")
    assert [piece.text for piece in greta.pieces] == ["Miller", "Tall."]
    assert greta.source.path == "NPCs/Greta Voss.md"
    assert world.trees[1].pieces[-1].text.endswith("Greta Voss]] – Miller")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Faces: Greta, Pip and Tom", ["Greta", "Pip", "Tom"]),
        ("Faces: [[Salt and Pepper]], Pip, & Tom.", ["Salt and Pepper", "Pip", "Tom"]),
        ("Faces: Greta, the miller", ["Greta, the miller"]),
        ("Faces: Greta – Miller, Baker and Spy", ["Greta"]),
    ],
)
def test_a_series_of_names_is_several_faces(line, names):
    world = read_markdown({"Mill.md": f"Description: Loud.\n{line}"})
    assert [face.name for face in world.each("face")] == names


PASTED = """\
A word before we start

The Fen

Reeds, and more reeds.

Archetype: The swamp.

Twist: It is rising.

Or so they say

Locations

Eel Weir
Description: Stakes.
Aspect; Slippery
Face(s): Ode -- Trapper

     Una -- Her Rival

Una

Concept: Rival

Youth: Wet

Next week, the rules.

On dice -- Part 2

Roll them.
"""


def test_labelled_prose_without_headings_comes_in_as_its_places():
    world = read_markdown({"Blog.txt": PASTED})
    weir = ("location", "Eel Weir", ("face", "Ode"), ("face", "Una"))
    assert outline(world.trees) == [("note", "Blog"), ("region", "The Fen", weir)]
    assert world.trees[0].pieces[-1].text.endswith("Roll them.")
    assert [piece.secret for piece in world.trees[1].pieces if "they say" in piece.text] == [True]


def test_templates_and_settings_are_skipped_and_listed_and_links_are_counted():
    notes = {
        "Log.md": "[[Temple]] [[Gone]] [[NPC]] ![[map.png]] `[[code]]`",
        "Templar Keep/Temple.md": "Founded {{date}}.",
        "_Templates/NPC.md": "Concept:",
        "Place.md": "# {{title}}\nArchetype:\nTheme:",
    }
    world = read_notes(notes, ["art/map.png", ".obsidian/"]).world
    assert outline(world.trees) == [("note", "Log"), ("note", "Temple")]
    assert world.skipped == ["Place.md", "_Templates/NPC.md", ".obsidian"]
    assert (world.links.working, world.links.missing, world.links.left_out) == (1, ["Gone"], 2)


@pytest.mark.parametrize(
    ("front_matter", "properties"),
    [
        (
            "aliases:\n- No\n- 'a: b'\nempty:\nn: {a: [1]}",
            {"aliases": ["No", "a: b"], "empty": [], "n": ["a", "1"]},
        ),
        ("a: &a [x]\nb: [*a, *a]\nc: !!python/name:os.getcwd d", {"a": ["x"], "b": [], "c": ["d"]}),
        ("a: " + "[" * 20_000, None),
        ("a: b: c", None),
    ],
)
def test_front_matter_is_read_as_yaml_that_builds_and_expands_nothing(front_matter, properties):
    assert properties_in(front_matter) == properties


class UnmarkedName(zipfile.ZipInfo):
    """A name in UTF-8 without the flag that says so, as macOS writes it."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(), self.flag_bits


def on_a_mac(path, text):
    return UnmarkedName(unicodedata.normalize("NFD", f"Vault/{path}")), text


def on_windows(path, text):
    return path.replace("/", "\\"), "\ufeff" + text.replace("\n", "\r\n")


@pytest.mark.parametrize("saved", [on_a_mac, on_windows])
def test_a_zip_file_from_any_system_gives_the_same_notes(saved):
    notes = {
        "Café.md": "---\naliases: [Bar]\n---\n[[/Île/Café]]",
        "Île/Café.md": "[[Bar]]\n[[Café]]",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for note in notes.items():
            archive.writestr(*saved(*note))
    got, expected = read_zip(file).world, read_notes(notes).world
    expected.origin = got.origin
    assert (got, got.links.working) == (expected, 3)
    assert [tree.source for tree in got.trees] == [tree.source for tree in expected.trees]


def test_embedded_pictures_come_in_once_and_one_that_cannot_be_read_is_listed(tmp_path):
    (tmp_path / "Art").mkdir()
    for name in ("Art/Old map.png", "unused.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    (tmp_path / "torn.png").write_text("no picture")
    (tmp_path / "Log.md").write_text(
        "![[old MAP.png|300]] ![A map](Art/Old%20map.png) ![[torn.png]]"
    )
    bundle = read_folder(tmp_path)
    [picture], [log] = bundle.pictures, bundle.world.trees
    stored = f"(picture:{picture.id})"
    assert log.pieces[0].text == f"![|300]{stored} ![A map]{stored} ![[torn.png]]"
    assert (picture.name, bundle.world.links.working) == ("Art/Old map.png", 2)
    assert "“torn.png” is left out" in bundle.world.unplaced[0]


def test_the_gm_changes_kinds_and_secrets_before_the_import():
    world = read_markdown({"Mill.md": "Description: Loud.\nTwist: Haunted.\nFace: Pip"})
    amend(world, "0:note", "0.0:secret")
    assert outline(world.trees) == [("note", "Mill"), ("face", "Pip")]
    assert world.trees[0].pieces[0].secret
    for kinds, secrets in (("2:face", ""), ("0:inn", ""), ("", "1.0:open"), ("", "0.1:open")):
        with pytest.raises(Refusal):
            amend(world, kinds, secrets)


@pytest.mark.parametrize(
    "secret",
    [
        '<div style="display:none">\nA spy.\n</div>',
        'Tall. <span style="color: red; visibility: hidden">A spy.</span>',
        "Tall. <span hidden>A spy.</span>",
        "## 秘密\nA spy.",
        "## 그녀의 비밀\nA spy.",
        "> [!note] ネタバレ\n> A spy.",
        "## Spielleiter\nA spy.",
    ],
)
def test_hidden_html_and_secrets_in_other_languages_are_not_revealed(secret):
    table = VaultTable()
    table.bring({"Mira.md": f'<span style="opacity: 0.5">A pilot.</span>\n\n{secret}'})
    table.reveal("Mira")
    assert "pilot" in table.players_have
    assert "spy" not in table.players_have
