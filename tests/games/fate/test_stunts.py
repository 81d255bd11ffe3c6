from fractions import Fraction
from itertools import product

import pytest

from tableside.bots.rehearsal_table import RehearsalTable
from tableside.bots.runs import play_runs
from tableside.engine.forms.trial import Trial
from tableside.games.fate import GAME
from tableside.games.fate.bot_stunts import with_stunts
from tableside.games.fate.rolling import Defence
from tableside.games.fate.rules import ruleset_of
from tableside.games.fate.sheet import Sheet
from tableside.games.fate.stunt import Stunt
from tableside.games.fate.stunt_form import ask_stunt
from tableside.games.fate.stunt_uses import StuntUse, stunt_item
from tableside.games.fate.stunt_wording import as_worded, effect_of
from tableside.games.fate.weapon import Weapon
from tableside.kit import GM_ONLY, Bot, Record, Refusal
from tableside.testing import Rig
from tableside.testing.random_play import play_at_random
from tests.games.fate.yard import Yard, dice

HEX = Stunt("Hex", skill="Mysteries", instead_of="Guns", action="attack")
ROLLS = [sum(faces) for faces in product((-1, 0, 1), repeat=4)]


def yard_with(*stunts, points=0, at="A", **more):
    skills = {"Guns": 1, "Mysteries": 4}
    return Yard({"skills": skills, "stunts": stunts, "fate_points": points, **more}, at=at)


def offered(yard, verb, **answers):
    field = yard.field(verb, "stunts", **answers)
    return [option.label for option in field.options] if field else []


def table_with(stunt, **fields):
    rig = Rig(GAME)
    ada = rig.put(Sheet(name="Ada", skills={"Guns": 1}, stunts=(stunt,), **fields))
    rig.act("scene", title="The quay")
    return rig, ada


def use(rig):
    rig.act("test", stunts=["0"], dice=dice(0))


@pytest.mark.parametrize(
    ("action", "verbs"),
    [
        ("attack", ["attack", "move-other"]),
        ("advantage", ["maneuver", "block"]),
        ("overcome", ["move"]),
        ("defend", []),
        ("any", ["attack", "move-other", "maneuver", "block", "move"]),
    ],
)
def test_a_bonus_is_offered_for_its_action_and_no_other(action, verbs):
    yard = yard_with(Stunt("Knack", bonus=2, action=action))
    every = ["attack", "move-other", "maneuver", "block", "move"]
    assert [verb for verb in every if offered(yard, verb)] == verbs


def test_a_defender_is_offered_a_stunt_for_defending():
    stunts = (Stunt("Duck", bonus=2, action="defend"), Stunt("Jab", bonus=2, action="attack"))
    yard = Yard(bram={"stunts": stunts})
    yard.act("attack", dice=dice(2))
    assert offered(yard, "defend") == ["Duck +2"]
    yard.act("defend", stunts=["0"], dice=dice(0))
    assert "fails to hit" in yard.told


def test_a_test_overcomes_unless_it_makes_an_aspect():
    rig, _ = table_with(Stunt("Schemer", bonus=2, action="advantage"))
    assert (offered(rig, "test"), offered(rig, "test", text="Smoke")) == ([], ["Schemer +2"])


def test_a_stunt_that_does_not_apply_adds_no_field():
    plain, skilled = yard_with(), yard_with(Stunt("Duck", bonus=2, action="defend"), HEX)
    assert skilled.preview("move").fields[1] == plain.preview("move").fields[1]
    assert len(skilled.preview("move").fields) == len(plain.preview("move").fields)


def test_a_skill_stands_in_with_the_reach_and_the_weapon_of_the_other():
    yard = yard_with(HEX, at="D", weapons=(Weapon("Pistol", damage=2, skill="Guns"),))
    yard.act("attack", skill="stunt-0", dice=dice(0))
    assert "uses “Hex”" in yard.told
    yard.act("defend", dice=dice(0))
    assert "hits Bram for 3 stress" in yard.told


def test_a_stunt_can_give_a_skill_a_new_action():
    glare = Stunt("Glare", skill="Intimidation", instead_of="any", action="defend")
    yard = Yard(bram={"stunts": (glare,), "skills": {"Intimidation": 3}})
    yard.act("attack", dice=dice(2))
    yard.act("defend", skill="stunt-0", dice=dice(0))
    assert "fails to hit" in yard.told


def test_a_skill_stands_in_only_where_the_other_serves_and_it_does_not():
    yard = yard_with(HEX, Stunt("Any hex", skill="Mysteries", instead_of="Guns"))
    assert yard.labels("attack", "skill")[-2:] == ["Mysteries +4 (Hex)", "Mysteries +4 (Any hex)"]
    assert not [
        one
        for verb in ("move", "test")
        for one in yard.options(verb, "skill", by=yard.ada)
        if "-" in one
    ]


@pytest.mark.parametrize(
    ("answers", "base"),
    [
        ({}, 1),
        ({"stunts": ["1"]}, 3),
        ({"skill": "stunt-0"}, 4),
        ({"skill": "stunt-0", "stunts": ["1"]}, 6),
    ],
)
def test_the_odds_of_a_stunt_match_listing_every_roll(answers, base):
    yard = yard_with(HEX, Stunt("Aim", bonus=2, cost=1), points=1, at="C")
    offer = next(one for one in yard.referee.offers(yard.referee.gm) if one.offer.verb == "attack")
    answers = {"skill": "Guns", "step": yard.zone("A").id} | answers
    trial = Trial(offer.offer.form, yard.sight, yard.referee.gm.seat, answers)
    hits = sum(base + ours - 2 > theirs for ours in ROLLS for theirs in ROLLS)
    forecast, args = trial.query
    assert forecast(*args).chance == Fraction(hits, 81**2)


def test_each_stunt_has_beside_it_the_odds_that_choosing_it_gives():
    yard = yard_with(HEX, Stunt("Aim", bonus=2))
    beside = [yard.field("attack", name).options[-1].odds for name in ("skill", "stunts")]
    chosen = [yard.preview("attack", **one) for one in ({"skill": "stunt-0"}, {"stunts": ["1"]})]
    assert beside == [preview.odds.headline for preview in chosen]
    assert beside[0] != beside[1]


def test_a_cost_is_paid_as_the_dice_are_rolled_and_needs_the_points():
    yard = yard_with(Stunt("Aim", bonus=2, cost=1), points=1)
    yard.act("attack", stunts=["0"], dice=dice(-4))
    assert yard.get(yard.ada).fate_points == 0
    yard.act("defend", dice=dice(0))
    assert (
        yard.get(yard.ada).fate_points,
        yard.all(StuntUse),
        offered(yard, "test", by=yard.ada),
    ) == (0, [], [])


def test_two_stunts_cannot_share_one_fate_point():
    yard = yard_with(Stunt("Aim", bonus=2, cost=1), Stunt("Luck", bonus=2, cost=1), points=1)
    with pytest.raises(Refusal, match="cost 2 Fate points, and Ada has 1"):
        yard.act("attack", stunts=["0", "1"])


def test_once_a_scene_is_renewed_by_a_new_scene_and_not_by_a_return():
    rig, ada = table_with(Stunt("Aim", bonus=2, limit="scene"))
    use(rig)
    assert offered(rig, "test") == []
    assert stunt_item(ada, ada.stunts[0], rig.sight).badges[0].text == "Used this scene"
    rig.act("scene", title="Meanwhile")
    assert offered(rig, "test") == ["Aim +2"]
    rig.act("return-to-scene")
    assert offered(rig, "test") == []


def test_a_use_in_a_side_scene_does_not_count_against_the_first():
    rig, _ = table_with(Stunt("Aim", bonus=2, limit="scene"))
    rig.act("scene", title="Meanwhile")
    use(rig)
    rig.act("return-to-scene")
    assert offered(rig, "test") == ["Aim +2"]


def test_once_a_session_outlasts_scenes_and_is_renewed_by_the_session():
    rig, _ = table_with(Stunt("Aim", bonus=2, limit="session"))
    use(rig)
    rig.act("scene")
    rig.reload()
    assert offered(rig, "test") == []
    rig.act("end-session")
    assert (offered(rig, "test"), rig.all(StuntUse)) == (["Aim +2"], [])


@pytest.mark.parametrize(("limit", "after"), [("scene", []), ("session", ["Aim +2"])])
def test_an_opponent_who_waits_in_a_scene_over_a_session_renews_by_the_same_rule(limit, after):
    rig, _ = table_with(Stunt("Aim", bonus=2, limit=limit), npc=True, side="opposition")
    use(rig)
    rig.act("end-session")
    rig.act("return-to-scene")
    assert offered(rig, "test") == after


def drop_on_hold(yard):
    yard.change(yard.bram, audience=GM_ONLY)
    assert yard.get(yard.ada).fate_points == 0
    yard.act("drop-roll")


@pytest.mark.parametrize(
    "call_off",
    [
        lambda yard: yard.act("cancel", about=yard.only(Defence)),
        lambda yard: yard.act("end-conflict", winner="neither"),
        lambda yard: yard.act("delete", about=yard.bram),
        lambda yard: yard.act("undo"),
        drop_on_hold,
    ],
)
def test_a_roll_that_is_called_off_refunds_its_stunts(call_off):
    yard = yard_with(Stunt("Aim", bonus=2, limit="session", cost=1), points=1)
    yard.act("attack", stunts=["0"], dice=dice(0))
    call_off(yard)
    assert (yard.get(yard.ada).fate_points, yard.all(StuntUse)) == (1, [])


def test_calling_off_a_later_roll_refunds_nothing():
    yard = yard_with(Stunt("Aim", bonus=2, limit="session", cost=1), points=1)
    yard.contest("attack", -4, stunts=["0"])
    yard.act("attack", dice=dice(0))
    yard.act("cancel", about=yard.only(Defence))
    assert (yard.get(yard.ada).fate_points, len(yard.all(StuntUse))) == (0, 1)


def test_a_stunt_that_changes_no_roll_is_used_from_the_sheet_and_the_gm_can_renew_it():
    rig, ada = table_with(Stunt("Old friend", limit="session", cost=1), fate_points=2)
    player = rig.seat("Sam", ada)
    assert offered(rig, "test") == []
    player.act("use-stunt")
    assert (rig.get(ada).fate_points, "use-stunt" in rig.verbs()) == (1, False)
    with pytest.raises(Refusal):
        player.act("renew-stunt")
    rig.act("renew-stunt")
    assert "use-stunt" in rig.verbs()


@pytest.mark.parametrize(
    ("bold", "points", "base"), [(True, 1, "+6"), (False, 1, "+4"), (True, 0, "+4")]
)
def test_a_bot_uses_the_stunts_that_help_and_a_cautious_one_keeps_its_last_point(
    bold, points, base
):
    yard = yard_with(HEX, Stunt("Aim", bonus=2, cost=1), points=points, at="E")
    offers = [
        one.offer for one in yard.referee.offers(yard.referee.gm) if one.offer.verb == "attack"
    ]
    bot = Bot(yard.ada.id, offers, None, yard.sight, [], bold, None, yard.referee.gm.seat)
    move = with_stunts(bot, bot.take())
    assert bot._ask(move).confirm == f"Roll Mysteries {base}"


def made(answers, old=None, **rules):
    rig = Rig(GAME, **rules)
    ada = rig.put(Sheet(name="Ada", skills={"Guns": 3}))
    return Trial(lambda ask: ask_stunt(ask, ada, old), rig.sight, rig.referee.gm.seat, answers)


def test_a_new_stunt_needs_only_a_name():
    assert made({"name": "Dead eye"}).effect == Stunt("Dead eye", bonus=2, skill="Guns")


@pytest.mark.parametrize(
    "old",
    [
        HEX,
        Stunt("Old", "Text", 1, "Sorcery"),
        Stunt("Words", skill="Guns"),
        Stunt("Any", bonus=1, cost=1),
    ],
)
@pytest.mark.parametrize("edition", ["sotc", "core", "accelerated"])
def test_a_stunt_that_is_opened_and_saved_is_unchanged(old, edition):
    assert made({}, old, edition=edition).effect == old


def test_a_stunts_skills_are_the_tables():
    trial = made({}, edition="accelerated")
    skills = next(field for field in trial.fields if field.name == "skill")
    assert [one.label for one in skills.options][:2] == ["Quick", "Careful"]
    assert "skill" in made({"skill": "Guns"}, edition="accelerated").problems


def test_accelerated_words_its_two_kinds_of_stunt_in_its_own_way():
    bonus = made({"skill": "Sneaky", "action": "advantage"}, edition="accelerated")
    assert bonus.fields[0].label == "Because I…"
    assert bonus.remarks == ["+2 when I Sneakily create an advantage."]
    assert made({"does": "other"}, edition="accelerated").effect.limit == "session"


def test_a_stunt_is_told_in_the_tables_names_for_its_skills():
    rig = Rig(GAME, edition="core")
    told = effect_of(HEX, Sheet(name="Ada"), ruleset_of(rig.sight))
    assert told == "Lore in place of Shoot to attack."


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "Use Will instead of Notice (And +2)",
            {"skill": "Will", "instead_of": "Notice", "bonus": 2},
        ),
        (
            "You can use Provoke to defend",
            {"skill": "Provoke", "instead_of": "any", "action": "defend"},
        ),
        ("+2 to Drive in reeds", {"skill": "Drive", "bonus": 2}),
        ("+2 to attack with shoot when hidden", {"skill": "Shoot", "bonus": 2, "action": "attack"}),
        ("+2 to Athletics against a ranged attack", {"skill": "Athletics", "bonus": 2}),
        ("I get +2 when I Quickly defend", {"skill": "Quick", "bonus": 2, "action": "defend"}),
        ("Once per scene, spend a fate point to vanish", {"limit": "scene", "cost": 1}),
        ("You need not spend a fate point to declare a friend", {}),
        ("Your allies get +1 or +2 at sea", {}),
    ],
)
def test_the_usual_wordings_of_an_imported_stunt_are_read(text, fields):
    assert as_worded(Stunt("It", text), []) == Stunt("It", text, **fields)


def ambush_with_every_kind_of_stunt(edition):
    rig = Rig(GAME, "ambush", edition=edition)
    stunts = (
        HEX,
        Stunt("Aim", bonus=2, cost=1),
        Stunt("Luck", bonus=2, limit="scene"),
        Stunt("Old friend", limit="session"),
    )
    for sheet in rig.all(Sheet):
        rig.change(sheet, stunts=stunts, fate_points=2)
    return rig


def test_bots_do_better_with_stunts_than_without():
    def wins(rig):
        stage = RehearsalTable(GAME, rig.all(Record))
        return play_runs(GAME, stage.cast("bold", "bold"), 0, range(10)).outcomes["The players win"]

    plain, gifted = Rig(GAME, "rumours"), Rig(GAME, "rumours")
    for sheet in gifted.sight.party(Sheet):
        gifted.change(sheet, stunts=(Stunt("Luck", bonus=6, action="overcome", limit="scene"),))
    assert wins(gifted) > wins(plain)


@pytest.mark.parametrize("edition", ["sotc", "accelerated"])
def test_random_play_with_stunts_breaks_no_promise_of_the_table(edition):
    rig = ambush_with_every_kind_of_stunt(edition)
    rig.act("begin")
    play_at_random(rig, 60, seed=1)
    assert any(isinstance(write.after, StuntUse) for one in rig.entries for write in one.writes)
