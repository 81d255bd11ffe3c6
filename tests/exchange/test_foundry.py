import pytest

from tableside.engine.plugin.dossier import DiceTrait, Injury, Note, StressTrack, Talent
from tableside.refusal import Refusal
from tests.exchange.samples import ASPECTS, CORTEX, FOUNDRY_FATE, SKILLS, dossier, read


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_fate_actor_is_read_by_the_names_in_its_entries(key):
    ines = dossier({"name": "Ines", key: FOUNDRY_FATE["system"]})
    assert (ines.aspects, ines.skills, ines.points, ines.refresh) == (ASPECTS, SKILLS, 1, 3)
    assert ines.talents == [Talent("Shallow Draught", "In reeds.", 2, "Drive")]
    assert ines.tracks == [StressTrack("Physical Stress", ("1", "2", "3"), (2,))]
    assert ines.injuries == [Injury("Bad knee", 4)]


def test_the_gms_notes_and_secret_sections_are_secrets():
    ines = dossier(FOUNDRY_FATE)
    assert ines.notes == [Note("Biography", "Born afloat.")]
    assert [secret.text for secret in ines.secrets] == ["She sank the ferry.", "An heir"]


def test_the_high_concept_comes_first():
    aspects = {
        "a": {"name": "Trouble", "value": "Owes"},
        "b": {"name": "High Concept", "value": "Pilot"},
    }
    assert dossier({"system": {"aspects": aspects, "skills": None}}).concept == "Pilot"


def test_lists_may_be_null():
    system = dict.fromkeys(("aspects", "skills", "stunts", "tracks"))
    assert dossier({"name": "<Redacted>", "system": system}).name == "<Redacted>"


def test_cortex_traits_come_in_the_order_of_their_numbers():
    odile = dossier(CORTEX)
    assert odile.points == 2
    assert odile.traits == [
        DiceTrait("Wreck diver", (8,), "Distinctions", "Role"),
        DiceTrait("Fix", (10,), "Skills"),
        DiceTrait("Talk", (6,), "Skills"),
        DiceTrait("Dive", (8,), "Skills"),
        DiceTrait("No drownings", (), "Lines"),
    ]


def test_a_bulk_export_says_what_it_leaves_out():
    bundle = read({"items": [CORTEX, {"name": "Rope", "system": {"weight": 1}}, CORTEX]})
    assert len(bundle.characters) == 2
    assert "1 thing" in bundle.world.unplaced[0]


def test_an_actor_of_another_system_is_refused_by_name():
    with pytest.raises(Refusal, match="dungeons"):
        read({"name": "Bo", "system": {"skills": {}}, "_stats": {"systemId": "dungeons"}})
