import pytest
from msgspec import json

from tableside import Table
from tableside.engine.plugin.installed import game_names
from tableside.engine.record import Record
from tableside.games.turbopulp.adventure import Pile, Prepared, Threat
from tableside.games.turbopulp.threats import pay_for
from tableside.refusal import Refusal
from tableside.table.atlas.editing import reveal, write
from tableside.table.atlas.records import Page, Piece
from tableside.table.pictures.records import Appearance, Background, PictureArea
from tableside.table.pictures.serving import NoSuchPicture
from tableside.table.scenes.changing import start_planned, start_scene
from tableside.table.scenes.records import LeftScene
from tableside.table.zones.records import Map, Zone
from tableside.table.zones.secrecy import attach
from tableside.testing import Twins
from tests.pictures.samples import is_near, noise, opened, plain, saved


def sees(seat, id):
    try:
        return bool(seat.picture(id))
    except NoSuchPicture:
        return False


def blocks(seat, use):
    return [b for p in seat.panels() for b in p.blocks if getattr(b, "use", "") == use]


def do(table, effect):
    table.enact(lambda referee: referee.enact("test", "Test", effect, seat=table.gm.id))


@pytest.fixture
def table():
    return Table("fate", starter=True, strict=True)


@pytest.fixture
def sam(table):
    return table.join("Sam")


@pytest.fixture
def id(table):
    return table.gm.add_picture(plain(), "The traitor.png", "A red wall")


def test_a_picture_is_hidden_until_shown_and_again_after_an_undo(table, sam, id):
    assert sees(table.gm, id)
    assert not sees(sam, id)
    table.gm.show_picture(id)
    assert sees(sam, id)
    assert [(b.picture, b.label) for b in blocks(sam, "show")] == [(id, "A red wall")]
    assert b"traitor" not in json.encode([sam.view(), sam.story()])
    table.gm.act("undo")
    assert not sees(sam, id)


def test_a_picture_that_is_taken_down_stays_as_a_handout_until_that_is_hidden(table, sam, id):
    table.gm.show_picture(id)
    table.gm.act("take-down")
    assert not blocks(sam, "show")
    assert sees(sam, id)
    table.gm.act("hide", label="a picture")
    assert not sees(sam, id)


def test_a_handout_or_a_note_shows_its_picture_only_to_its_readers(table, sam, id):
    kim = table.join("Kim")
    table.gm.act("handout", picture=id, to=["Sam"])
    own = kim.add_picture(plain("blue"))
    kim.act("note", text="Look.", secret=True, picture=own)
    assert [sees(seat, one) for seat in (sam, kim) for one in (id, own)] == [1, 0, 0, 1]
    assert kim.act("note", text="Look.", picture=own)[0].picture == own
    assert sees(sam, own)


def test_a_player_cannot_use_a_picture_that_is_not_theirs(table, sam, id):
    sam.add_picture(plain("blue"))
    with pytest.raises(Refusal):
        sam.act("note", text="Look.", picture=id)
    with pytest.raises(Refusal, match="Only the"):
        sam.show_picture(id)


def test_a_picture_of_a_stated_width_in_a_scenes_notes_has_its_height_stated_too(table, id):
    table.gm.act("plan-scene", title="The yard", guide=f"![A wall|300](picture:{id})")
    assert 'width="300" height="200"' in str(table.gm.panels())


def test_a_portrait_and_scene_art_follow_their_scene_and_character(table, sam, id):
    gm, art = table.gm, table.gm.add_picture(plain("blue"))
    foe = next(one for one in gm.characters() if one.npc and not one.hidden)
    gm.act("portrait", about=foe, picture=id, left=100, width=500)
    gm.act("scene-art", picture=art)
    assert blocks(sam, "portrait")[0].crop == PictureArea(100, 0, 500, 1000)
    gm.act("hide", about=foe)
    assert not sees(sam, id)
    gm.act("reveal", about=foe)
    assert [sees(sam, id), sees(sam, art)] == [True, True]
    do(table, lambda play: start_scene(play, "Elsewhere") and None)
    assert [sees(sam, id), sees(sam, art)] == [False, False]
    do(table, lambda play: start_planned(play.only(LeftScene), play))
    assert [sees(sam, id), sees(sam, art)] == [True, True]
    gm.act("delete", about=foe)
    assert not sees(sam, id)


def test_art_that_is_prepared_is_hidden_until_its_scene_starts(table, sam, id):
    do(table, lambda play: start_scene(play, "Elsewhere") and None)
    left = table.referee.sight(table.referee.gm).only(LeftScene)
    table.gm.prepare(left).act("scene-art", picture=id)
    assert blocks(table.gm.prepare(left), "art")
    assert not sees(sam, id)
    do(table, lambda play: start_planned(play.only(LeftScene), play))
    assert sees(sam, id)


@pytest.mark.parametrize("game", game_names())
def test_every_games_foes_have_portraits_which_go_when_they_are_removed(game):
    table = Table(game, starter=True, strict=True)
    id = table.gm.add_picture(plain())
    offered = {one.about for one in table.gm.offers() if one.verb == "portrait"}
    records = table.referee.sight(table.referee.gm).all(Record)
    foes = [one for one in records if one.is_foe or one.kept_with == "cast"]
    assert foes
    assert {one.id for one in foes} <= offered
    table.gm.act("portrait", about=foes[0], picture=id)
    assert blocks(table.gm, "portrait")
    do(table, lambda play: play.delete(foes[0]))
    assert not blocks(table.gm, "portrait")


def test_a_prepared_threat_brings_its_portrait_into_play_and_takes_it_when_it_is_beaten():
    table = Table("turbopulp", starter=True, strict=True)
    sam, id, sight = table.join("Sam"), table.gm.add_picture(plain()), table.referee.sight
    idea = sight(table.referee.gm).all(Prepared)[0]
    table.gm.act("portrait", about=idea, picture=id)
    assert not sees(sam, id)
    do(table, lambda play: play.put(Pile(tokens=1, start=1)) and None)
    do(table, lambda play: pay_for(idea, "", play) and None)
    assert sees(sam, id)
    threat = sight(table.referee.gm).all(Threat)[-1]
    do(table, lambda play: play.remove(threat))
    assert not sees(sam, id)
    assert threat.id not in [one.who for one in sight(table.referee.gm).all(Appearance)]


def test_a_picture_in_the_atlas_is_served_only_while_its_own_text_is_revealed(table, sam):
    ids = [table.gm.add_picture(saved(noise(seed, (8, 8)))) for seed in range(4)]
    told, remark, comment, twist = (f"![A door](picture:{id})" for id in ids)
    pieces = (
        Piece("", f"{told} %%{remark}%% <!-- {comment} -->"),
        Piece("Twist", twist, secret=True),
    )
    do(table, lambda play: write(Page(kind="note", name="Mill", pieces=pieces), play) and None)
    assert not any(sees(sam, id) for id in ids)
    do(table, lambda play: reveal(play.all(Page)[-1], None, play))
    assert [sees(sam, id) for id in ids] == [True, False, False, False]
    do(table, lambda play: reveal(play.all(Page)[-1], 1, play))
    assert [sees(sam, id) for id in ids] == [True, False, False, True]
    table.gm.act("undo")
    assert not sees(sam, ids[3])


def test_deleting_a_picture_does_not_warn_of_that_same_picture(table, id):
    table.gm.show_picture(id)
    remarks = table.gm.preview("delete-picture", picture=id).remarks
    assert remarks == ["It goes from wherever it is shown. Undo brings it back."]


def test_a_deleted_picture_goes_from_everywhere_until_an_undo(table, sam, id):
    table.gm.show_picture(id)
    table.gm.act("delete-picture", picture=id)
    assert not sees(table.gm, id)
    assert not blocks(sam, "show") + blocks(sam, "handout")
    table.gm.act("undo")
    assert sees(sam, id)


def test_a_picture_that_is_deleted_while_its_scene_is_away_does_not_return_with_it(table, sam, id):
    foe = next(one for one in table.gm.characters() if one.npc and not one.hidden)
    table.gm.act("portrait", about=foe, picture=id)
    table.gm.act("scene-art", picture=id)
    do(table, lay_map)
    table.gm.act("map-background", about="Cellar", picture=id, secret=False)
    do(table, lambda play: start_scene(play, "Elsewhere") and None)
    table.gm.act("delete-picture", picture=id)
    do(table, lambda play: start_planned(play.only(LeftScene), play))
    assert not [one for use in ("portrait", "art", "background") for one in blocks(sam, use)]
    assert blocks(sam, "illustration")
    table.gm.act("undo")
    table.gm.act("undo")
    do(table, lambda play: start_planned(play.only(LeftScene), play))
    assert all(blocks(sam, use) for use in ("portrait", "art", "background"))
    assert blocks(sam, "background")[0].shape == 60 / 40


def test_hiding_a_picture_on_show_ends_the_show(table, sam, id):
    table.gm.show_picture(id)
    table.gm.act("hide", label="a picture")
    table.gm.act("reveal", label="a picture")
    assert (len(blocks(sam, "handout")), blocks(sam, "show")) == (1, [])


def test_twin_tables_that_differ_in_a_hidden_picture_send_the_same_bytes():
    def hand_out(rig):
        rig.gm.act("handout", picture=rig.gm.add_picture(plain("blue"), "Two"), secret=True)

    twins = Twins("turbopulp")
    twins.differ(lambda rig: None, hand_out)
    twins.both(lambda rig, sam: sam.act("note", text="Mine.", picture=sam.add_picture(plain())))


def lay_map(play):
    map = play.put(Map(name="Cellar"))
    attach(play, Zone(map=map.id, name="Stairs"))
    attach(play, Zone(map=map.id, name="Vault", x=1, secret=True))


@pytest.mark.parametrize(
    ("size", "mode"), [((163, 121), "RGB"), ((2300, 150), "RGB"), ((2300, 150), "RGBA")]
)
def test_no_pixel_under_a_hidden_zone_affects_what_a_player_is_sent(size, mode):
    def set_background(seed, rig):
        image, (width, height) = noise(0, size), size
        left, right = -(-width * 333 // 1000), width * 666 // 1000
        image.paste(noise(seed, (right - left, height // 3)), (left, height // 3 + 1))
        picture = rig.gm.add_picture(saved(image.convert(mode)))
        rig.gm.act("map-background", picture=picture)
        rig.gm.act("place-zone", zone="Vault", left=333, top=333, width=333, height=350)

    twins = Twins("turbopulp")
    twins.both(lambda rig, sam: do(rig, lay_map))
    twins.differ(lambda rig: set_background(1, rig), lambda rig: set_background(2, rig))
    twins.both(lambda rig, sam: rig.gm.act("map-background", secret=False))
    [id] = {blocks(sam, "background")[0].picture for sam in twins.players}
    for size in ("thumbnail", "token", "screen", "full"):
        assert len({sam.picture(id, size) for sam in twins.players}) == 1
    assert len({rig.gm.picture(id) for rig in twins.rigs}) == 2
    assert not sees(twins.players[0], twins.rigs[0].gm.pictures()[0].id)


def test_revealing_a_zone_uncovers_its_part_of_the_background(table, sam, id):
    def colour():
        background = table.referee.sight(table.referee.gm).only(Background)
        return opened(sam.picture(background.id)).getpixel((55, 20))

    do(table, lay_map)
    table.gm.act("map-background", about="Cellar", picture=id, secret=False)
    assert not is_near(colour(), (255, 0, 0))
    do(table, lambda play: play.change(play.all(Zone)[-1], secret=False) and None)
    assert is_near(colour(), (255, 0, 0))
    assert len(blocks(sam, "background")[0].zones) == 2


def test_a_hidden_zone_that_is_added_later_covers_its_place_and_screens_hear_of_it(table, sam):
    def colour(area):
        [block] = blocks(sam, "background")
        return opened(sam.picture(block.picture)).getpixel((area.left // 5 + 9, area.top // 5 + 9))

    do(table, lay_map)
    id = table.gm.add_picture(plain(size=(200, 200)))
    table.gm.act("map-background", about="Cellar", picture=id, secret=False)
    before = blocks(sam, "background")
    table.gm.act("sketch-zones", about="Cellar", zones="Crypt", hidden=True)
    area = blocks(table.gm, "background")[0].zones[-1].area
    assert not is_near(colour(area), (255, 0, 0))
    added = blocks(sam, "background")
    table.gm.act("place-zone", zone="Crypt", left=700, top=700)
    assert is_near(colour(area), (255, 0, 0))
    assert before != added != blocks(sam, "background")
    assert blocks(sam, "background")[0].zones == before[0].zones


@pytest.mark.parametrize("readers", [{"secret": True}, {"to": ["Kim"]}])
def test_showing_a_picture_tells_nothing_of_a_private_handout_of_it(table, sam, id, readers):
    table.join("Kim")
    table.gm.act("handout", picture=id, title="The traitor", alt="The traitor’s wall", **readers)
    table.gm.show_picture(id)
    assert [block.label for block in blocks(sam, "show")] == ["A red wall"]
    assert b"traitor" not in json.encode([sam.view(), sam.story()])


def test_adding_a_picture_puts_nothing_in_the_story(table):
    before = table.gm.story()
    table.gm.add_picture(plain(), "Harbour")
    assert table.gm.story() == before
