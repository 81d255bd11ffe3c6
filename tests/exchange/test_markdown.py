import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tableside.exchange.markdown import read_markdown, write_markdown
from tableside.exchange.markdown.sample import sample_world
from tableside.refusal import Refusal
from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.markup import without_secrets
from tableside.table.atlas.records import HOLDERS, Piece
from tableside.table.atlas.trees import PageTree
from tableside.text.typed import tidy

MOOR = """\
# The Moor

Heather to the horizon.

Archetype: The wild place.
Real-Life Inspiration: Rannoch.
Theme: Being lost.
Twist: It moves.

It moves at night.

## Locations:

### Cold Inn
Description: One candle.
Theme/Threat (as you like): Nobody leaves.
Aspect; No Room
Face(s): Ash-by-the-Door -- Landlord - and Sexton

        Wick – Pot Boy

Next time we go north.

### Wick
Character Concept Aspect: Too Small to Notice
Bloodline: Half Moth
Fear: Dawn
"""


def read(text, name="Notes.md"):
    return read_markdown({name: text})


def said(tree):
    return {piece.label: piece.text for piece in tree.pieces}


def open_text(world):
    """All that revealing every page would show."""
    trees = [tree for top in world.trees for tree in top.walk()]
    told = (f"{p.label} {without_secrets(p.text)}" for x in trees for p in x.pieces if not p.secret)
    return " ".join([*(tree.name for tree in trees), *told])


def test_headings_and_labels_make_regions_locations_and_faces():
    [moor] = read(MOOR).trees
    [inn] = moor.each("location")
    assert (moor.kind, moor.name, said(moor)[""]) == (
        "region",
        "The Moor",
        "Heather to the horizon.",
    )
    assert said(inn) == {
        "Description": "One candle.",
        "Theme/Threat (as you like)": "Nobody leaves.",
        "Aspect": "No Room",
        "": "Next time we go north.",
    }


def test_a_face_is_parted_from_its_concept_by_the_first_dash_with_spaces():
    ash, _ = read(MOOR).each("face")
    assert (ash.name, said(ash)) == ("Ash-by-the-Door", {"Concept": "Landlord - and Sexton"})


def test_a_heading_that_matches_a_face_is_its_sheet():
    _, wick = read(MOOR).each("face")
    assert list(said(wick)) == ["Concept", "Character Concept Aspect", "Bloodline", "Fear"]


def test_a_label_face_on_a_sheet_starts_no_page_within_that_face():
    [wick] = read("Concept: Pot Boy\nYouth: Short\nFace: Pale - and thin").trees
    assert (wick.holds, said(wick)["Face"]) == ([], "Pale - and thin")


def test_a_twist_is_secret_up_to_the_next_label_or_heading():
    assert "moves" not in open_text(read(MOOR))


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + MOOR.replace("\n", "\r\n"),
        MOOR.replace("\n", "\r"),
        MOOR.replace("Aspect;", "**Aspect:**").replace("Theme:", "**Theme**:"),
        MOOR.replace("Description:", "- Description::"),
        MOOR.replace("# The Moor", "The Moor\n===").replace("Cold Inn", "**Cold Inn** ###"),
        MOOR.replace("        Wick –", "* [[Wick]] —"),
        MOOR.replace("Twist: ", "## Twist\n\n").replace("### Wick", "#### wick"),
        MOOR.replace("# The", "#\u00a0The").replace("Aspect; ", "Aspect;\u00a0"),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(typed):
    assert read(typed).trees == read(MOOR).trees


@pytest.mark.parametrize(
    "secret",
    [
        "%% hush %%",
        "%%\n\n### hush\nAspect: hush\nFace: hush - hush\n\n%%",
        "%% never closed\n\nhush",
        "<!-- hush -->",
        "> [!spoiler]- hush\n> hush\n>\n> hush",
        ">\u00a0[!spoiler]\u00a0hush\n>\u00a0hush",
        "> [!SPOILER]\nhush, lazily",
        "> Quoted\n> > [!spoiler] hush\n> > hush",
        "- > [!spoiler]\n  > hush",
        "`%%` is code, and %% hush %%",
        "```\n%%\n```\n%% hush %%",
        "```\nnever closed\nTwist: hush",
        "> [!spoiler]\n> a %% b\n\nhush %%",
        "Twist: hush\n\nhush",
        "#### Twist\nhush\n##### hush\nAspect: hush\nDescription: hush",
        "Face: Bob %% hush - hush %% - Miller %% hush %%",
        "### Mill %% hush %%\nDescription: A mill.",
    ],
)
@pytest.mark.parametrize("before", [MOOR.partition("Next time")[0], "A plain note.\n\n"])
def test_a_secret_is_kept_and_stays_secret(before, secret):
    world = read(before + secret)
    assert "hush" not in open_text(world)
    assert write_markdown(world.trees).count("hush") == secret.count("hush")


def test_any_other_note_comes_in_whole_under_its_file_name():
    text = "# Heist\n\nTheme: greed\n\n## Places\n\n### Bank\n\nSee [[Vault|it]]."
    [note] = read(text, "Plans/Night one.md").trees
    assert (note.kind, note.name) == ("note", "Night one")
    assert "\n\n".join(piece.text for piece in note.pieces) == text


def test_a_note_about_a_setting_is_not_taken_for_a_region():
    [note] = read("# Ideas\n\n## Locations\n\n### A bank\n\nIt has a vault.").trees
    assert note.kind == "note"


def test_front_matter_is_kept_for_the_gm():
    [moor] = read(f"---\ntags: [hush]\n---\n{MOOR}").trees
    assert [p.secret for p in moor.pieces if "hush" in p.text] == [True]


def test_a_folder_named_after_a_region_holds_its_notes():
    world = read_markdown(
        {
            "Moor/Moor.md": "Archetype: Wild\nTheme: Lost",
            "Moor/Inn.md": "Description: Dark\nFaces: [[Wick]], [[Ash]]",
            "People/Wick.md": "Concept: Pot Boy\nYouth: Short",
        }
    )
    tree = [(tree.kind, tree.name) for top in world.trees for tree in top.walk()]
    assert tree == [("region", "Moor"), ("location", "Inn"), ("face", "Wick"), ("face", "Ash")]
    assert said(world.each("face")[0]) == {"Concept": "Pot Boy", "Youth": "Short"}


def test_what_could_not_be_placed_is_listed():
    world = read_markdown(
        {
            "Inn.md": "Description: Dark\nAspect: Cold",
            "Old/Inn.md": "Description: A\nAspect: B\n\nDescription: C\nAspect: D",
            "Pier.md": "Description: Wet\nFaces:\n- Al\n- Al",
        }
    )
    region, headings, namesakes = world.unplaced
    assert ("no region" in region, "give each a heading" in headings) == (True, True)
    assert namesakes.startswith("2 pages are named")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.md": "#\0 \0A\0"}, "not UTF-8"),
        ({f"{n}.md": "" for n in range(10_001)}, "10,000 files"),
        ({"a.md": "x\n" * 200_002}, "Split it"),
        ({"a.md": "x" * 400_001}, "a line that is longer than a page"),
        ({"a.md": "# a\n" * 100_002}, "100,000 headings"),
        ({"a.md": "a\u2028" * 150_000 + "\r" * 350_001}, "500,000 lines"),
    ],
)
def test_what_an_atlas_cannot_hold_is_refused_with_the_cause(files, cause):
    with pytest.raises(Refusal, match=cause):
        read_markdown(files)


def test_an_ordinary_region_is_written_with_no_marks():
    written = write_markdown(sample_world()[:2])
    assert "<!--" not in written
    assert "### Keel Market\n\nDescription: A bazaar" in written


BITS = [
    *(
        "Wick",
        "Moor",
        "é李😀",
        "\u00a0",
        " ",
        "  ",
        "\n",
        "\n\n",
        " - ",
        " – ",
        ": ",
        "\\",
        "*",
        "**",
        "`",
    ),
    *("# ", "### ", "## Locations", "Aspect: ", "Faces:", "Twist: ", "Concept: ", "- ", "> "),
    *("%%", "<!--", "-->", "```", "> [!spoiler]", "[[Wick]]", "---", "===", "Archetype: a"),
    *("**GM Notes:**", "(DM only)", "## Secrets", "Secret Door", "> [!dm]", "5%%", "||a||", "+++"),
    *("<!-- atlas: end -->", "<!-- atlas: piece -->", " <!-- atlas: note -->", "<!--\\ atlas:"),
]
texts = st.lists(st.sampled_from(BITS), max_size=8).map("".join)
names = st.sampled_from(["Wick", "Moor", "Dr. Aldercott", "A/B"]) | texts.map(tidy).filter(bool)
labels = st.sampled_from(["", "Concept", "Aspect", "Theme", "Archetype", "Twist", "Faces"]) | names
words = st.just("Plain words.") | texts.map(lambda text: tidy(text, long=True)).filter(bool)
any_piece = st.builds(Piece, labels, words, st.booleans())
pieces = st.lists(any_piece.map(lambda one: replace(one, secret=is_secret(one))), max_size=3)


def trees(kind):
    held = [st.lists(trees(one), max_size=2) for one in HOLDERS if kind in HOLDERS[one]]
    holds = st.tuples(*held).map(lambda groups: [tree for group in groups for tree in group])
    secret = st.booleans() if kind == "face" else st.just(False)
    return st.builds(PageTree, st.just(kind), names, pieces, holds, secret)


@settings(max_examples=150)
@given(st.lists(st.one_of(*map(trees, HOLDERS)), min_size=1, max_size=3))
def test_any_atlas_is_read_back_as_it_was_written(atlas):
    assert read(write_markdown(atlas)).trees == atlas


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*BITS, *MOOR.splitlines(keepends=True)]), max_size=30))
def test_any_file_is_read_with_its_words_and_survives_writing(bits):
    first = read("".join(bits)).trees
    written = write_markdown(first)
    assert read(written).trees == first
    assert written.count("é李😀") >= ("é李😀" in bits)


def faces_at_the_pier(listing):
    [pier] = read(f"# Pier\nDescription: Planks.\nFaces:\n{listing}\nAspect: Wet").trees
    assert said(pier) == {"Description": "Planks.", "Aspect": "Wet"}
    return {face.name: face.pieces for face in pier.holds}


@pytest.mark.parametrize("bullet", ["- ", "1. ", ""])
@pytest.mark.parametrize("under", ["  - ", "\t* ", "    "])
def test_what_is_indented_under_a_face_is_on_their_sheet(bullet, under):
    listing = f"{bullet}Cy – Clerk\n{under}Wants: Oars\n{under}Secret: Forger\n\n"
    assert faces_at_the_pier(f"{listing}{bullet}Di – Priest\n{under}GM note: A fake") == {
        "Cy": [
            Piece("Concept", "Clerk"),
            Piece("Wants", "Oars"),
            Piece("Secret", "Forger", True),
        ],
        "Di": [Piece("Concept", "Priest"), Piece("GM note", "A fake", True)],
    }


def test_a_face_with_a_secret_on_their_line_does_not_end_the_list():
    assert faces_at_the_pier("- Ed – Thief. Secret: a spy\n- Di – Priest") == {
        "Ed": [Piece("Concept", "Thief. Secret: a spy", True)],
        "Di": [Piece("Concept", "Priest")],
    }


def test_a_name_and_concept_under_another_face_are_a_face_too():
    assert [*faces_at_the_pier("- Al – Captain\n  - Bo – Mate\n- Di")] == ["Al", "Bo", "Di"]
