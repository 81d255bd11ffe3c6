"""Files in the shapes that Fari and Foundry write, and a way to import them."""

import io
import json
import tempfile
import zipfile

from tableside.exchange.character import export_character
from tableside.exchange.files import read_file
from tableside.exchange.placing import Placing

ASPECTS = ["Pilot of the Salt Ferry", "Owes Oddny’s Bar & more"]
SKILLS = {"Drive": 4, "Physique": 1, "Lore": 0}


def read(content, name="file.json"):
    data = json.dumps(content) if isinstance(content, dict | list) else content
    with tempfile.TemporaryFile() as file:
        file.write(data.encode() if isinstance(data, str) else data)
        file.flush()
        return read_file(file, name)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def dossier(content):
    [arrival] = read(content).characters
    return arrival.dossier


def bring(rig, content, name="file.json", seat=None, roles=None):
    placing = Placing(read(content, name), (seat or rig.gm).id, roles)
    rig.commit(placing.carry_out(rig.referee))
    return placing.report


def exported(rig, character, marks=None):
    return export_character(character.id, rig.referee, marks or rig.referee.gm.marks)[1]


def block(kind, label, value="", **meta):
    return {"type": kind, "label": label, "value": value, "meta": meta}


def section(label, *blocks, **more):
    return {"label": label, "blocks": blocks, **more}


def boxes(*marked):
    return [{"label": str(n), "checked": one} for n, one in enumerate(marked, 1)]


def pairs(values):
    return [{"name": name, "value": value} for name, value in values.items()]


def sheet(*sections):
    return {"name": "Ines", "pages": [{"sections": sections}]}


SECTIONS = [
    section(
        "ASPECTS",
        block("Text", "High Concept", "<div>Pilot of the Salt&nbsp;Ferry</div>"),
        block("Text", "Trouble", "Owes <b>Oddny’s Bar</b> &amp; more"),
        block("Text", "Other Aspect", "<br>"),
    ),
    section(
        "Stunts &amp; Extras",
        block("Text", "Stunt #1", "Shallow Draught: +2 to Drive in reeds"),
        block("Text", "Stunt #2"),
    ),
    section("Fate Points", block("PointCounter", "Fate Points", "1", max="3")),
    section(
        "Stress",
        block("SlotTracker", "Physical", boxes(False, True, False)),
        block("SlotTracker", "Rust", boxes(True, False)),
    ),
    section("Consequences", block("Text", "Mild"), block("Text", "Moderate", "Bad knee")),
    section("Skills", *(block("Skill", name, str(n or "")) for name, n in SKILLS.items())),
]


def fari(shape):
    """The same character, as each version of Fari saves her."""
    pages = {
        3: {"sections": SECTIONS},
        4: {"sections": {"left": SECTIONS[:3], "right": SECTIONS[3:]}},
        6: {"rows": [{"columns": [{"sections": [one]}]} for one in SECTIONS]},
    }
    if shape in pages:
        return {"name": "Ines Varga", "version": 1, "pages": [pages[shape]]}
    track = boxes if shape == 2 else lambda *marked: list(marked)
    return {
        "name": "Ines Varga",
        "aspects": pairs({"High Concept": ASPECTS[0], "Trouble": ASPECTS[1], "Other": ""}),
        "skills": pairs({name: str(rank or "") for name, rank in SKILLS.items()}),
        "stunts": pairs({"Shallow Draught": "+2 to Drive in reeds", "Stunt #2": ""}),
        "consequences": pairs({"Mild": "", "Moderate": "Bad knee"}),
        "stressTracks": pairs({"Physical": track(False, True, False), "Rust": track(True, False)}),
        "fatePoints": 1,
        "refresh": 3,
    }


SCENE = {
    "fariType": "scene",
    "name": "The toll bridge",
    "notes": "The keeper lies.",
    "indexCards": {
        "public": [
            {"title": "Thick fog", "subCards": [{"title": "Slick planks"}]},
            {"title": "Toll box", "blocks": [block("Text", "Holds", "Nine coins")]},
        ],
        "private": [{"title": "Sawn beam", "subCards": [{"title": "Eels below"}]}],
    },
}

BACKUP = {
    "fariType": "full",
    "characters": [fari(6), fari(2) | {"name": "The Keeper", "group": "NPCs"}],
    "scenes": [SCENE],
}

FOUNDRY_FATE = {
    "name": "Ines Varga",
    "type": "fate-core-official",
    "system": {
        "aspects": {f"QQ{n}=": {"name": "Aspect", "value": a} for n, a in enumerate(ASPECTS)},
        "skills": {f"Ug{n}=": {"name": s, "rank": SKILLS[s]} for n, s in enumerate(SKILLS)},
        "stunts": {
            "Uw==": {
                "name": "Shallow Draught",
                "description": "<p>In reeds.</p>",
                "linked_skill": "Drive",
                "bonus": 2,
            }
        },
        "tracks": {
            "a": {"name": "Physical Stress", "aspect": "No", "box_values": [False, True, False]},
            "b": {"name": "Mental Stress", "enabled": False, "box_values": [True]},
            "c": {
                "name": "Moderate Consequence",
                "aspect": {"name": "Bad knee", "when_marked": True},
                "harm_can_absorb": 4,
            },
        },
        "details": {
            "fatePoints": {"current": "1", "refresh": 3},
            "biography": {"value": '<p>Born afloat.</p><section class="secret">An heir</section>'},
            "notes": {"value": "<p>She sank the ferry.</p>", "GM": True},
        },
    },
    "items": [],
}


def _traits(*traits):
    return {
        str(place): {"name": name, "label": label, "dice": {"value": {"0": str(die)}}}
        for place, (name, label, die) in enumerate(traits)
    }


CORTEX = {
    "name": "Odile",
    "system": {
        "pp": {"value": 2},
        "actorType": {
            "name": "Character",
            "traitSets": {
                "10": {
                    "label": "Lines",
                    "settings": {"hasDice": False},
                    "customTraits": _traits(("No drownings", "", 8)),
                },
                "2": {
                    "label": "Skills",
                    "traits": _traits(("Fix", "", 10), ("Talk", "", 6)),
                    "customTraits": _traits(("Dive", "", 8)),
                },
                "0": {"label": "Distinctions", "traits": _traits(("Role", "Wreck diver", 8))},
            },
        },
    },
}

REGION = """# The Reeds

Archetype: Drowned farmland

Theme: Nothing stays buried

Twist: The dykes were cut on purpose

## The Toll Bridge

Description: Planks and rope.

Aspect: Thick fog

Faces:

- Ines Varga - ferry pilot
"""
