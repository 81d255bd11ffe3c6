"""Actors from two of Foundry's systems: Fate Core Official and Cortex Prime."""

from tableside.engine.plugin.dossier import DiceTrait, Dossier
from tableside.exchange.bundle import Arrival, Bundle
from tableside.exchange.foreign.jotting import Jotting
from tableside.exchange.foreign.loose import Loose
from tableside.exchange.foreign.vocabulary import CONCEPT, says
from tableside.exchange.markdown import World
from tableside.refusal import Refusal
from tableside.text.phrases import counted, quoted

_FATE = ("aspects", "skills", "stunts", "tracks")


def read_foundry(file: Loose) -> Bundle | None:
    """One actor, or a list of them. None if it is not Foundry's."""
    things = file if isinstance(file.value, list) else file["items"]
    alone = _system(file).is_object
    actors = [file] if alone else [*things] if isinstance(things.value, list) else []
    actors = [actor for actor in actors if _system(actor).is_object]
    if not actors:
        return None
    characters = [Arrival(dossier) for dossier in map(_actor, actors) if dossier]
    if not characters:
        system = actors[0]["_stats"]["systemId"].line
        raise Refusal(
            f"That is from Foundry{f' ({quoted(system)})' * bool(system)}, but is not an actor of "
            "Fate Core Official or Cortex Prime."
        )
    others = len(actors) - len(characters)
    remark = f"Left out, as no actors of Fate or Cortex: {counted(others, 'thing')}."
    source = "a Foundry actor" if alone else "a set of Foundry actors"
    return Bundle(source, characters, world=World(unplaced=[remark] * bool(others)))


def _system(actor: Loose) -> Loose:
    return actor["system"] or actor["data"]


def _actor(actor: Loose) -> Dossier | None:
    system = _system(actor)
    if system["actorType"].is_object:
        return _cortex(actor, system["actorType"])
    known = isinstance(system.value, dict) and sum(key in system.value for key in _FATE) > 1
    return _fate(actor, system) if known or system["details"]["fatePoints"] else None


def _fate(actor: Loose, system: Loose) -> Dossier:
    jotting, details = Jotting(actor["name"]), system["details"]
    for aspect in sorted(system["aspects"], key=lambda one: not says(one["name"].line, CONCEPT)):
        jotting.aspect(aspect["value"].text)
        jotting.note(aspect["name"].line, aspect["notes"].text)
    for skill in system["skills"]:
        jotting.skill(skill["name"].line, skill["rank"].line)
    for stunt in system["stunts"]:
        linked = stunt["linked_skill"].line
        skill_name = "" if linked in ("None", "Special") else linked
        bonus = stunt["bonus"].number or 0
        jotting.talent(stunt["name"].line, stunt["description"].text, bonus, skill_name)
    for track in system["tracks"]:
        if not track["enabled"].is_false:
            _fate_track(track, jotting)
    jotting.points(details["fatePoints"]["current"], details["fatePoints"]["refresh"])
    for key in ("pronouns", "description", "biography", "notes"):
        note = details[key]
        text = note["value"].text if note.is_object else note.text
        jotting.note(key.title(), text, secret=note["GM"].is_true)
    for extra in actor["items"]:
        about = _system(extra)["description"]
        text = about["value"].text if about.is_object else about.text
        jotting.note(extra["name"].line, text or "An extra.")
    return jotting.finished()


def _fate_track(track: Loose, jotting: Jotting) -> None:
    name, aspect = track["name"].line, track["aspect"]
    if aspect["when_marked"].is_true:
        jotting.injury(aspect["name"].text, track["harm_can_absorb"].number or 0)
    else:
        # Boxes count up, unless they all carry one label, as Fate Condensed's carry 1.
        label = track["label"].line
        label = "" if label in ("escalating", "none") else label
        jotting.track(name, [(label, box.is_true) for box in track["box_values"]])
        jotting.note(name, aspect["name"].text)
    jotting.note(name, track["notes"].text)


def _cortex(actor: Loose, sheet: Loose) -> Dossier:
    jotting = Jotting(actor["name"], sheet["name"].line)
    for group in sheet["traitSets"]:
        rated = not group["settings"]["hasDice"].is_false
        for trait in (*group["traits"], *group["customTraits"]):
            _cortex_trait(trait, group["label"].line, rated, jotting)
    for key in ("assets", "complications"):
        for trait in sheet[key]:
            _cortex_trait(trait, key.title(), True, jotting)
    for trait in sheet["simpleTraits"]:
        kind = trait["settings"]["valueType"].value
        if kind in ("number", "text"):
            said = trait[str(kind)]
            jotting.note(trait["label"].line, said["value"].text if said.is_object else said.text)
        elif _dice(trait):
            _cortex_trait(trait, "", True, jotting)
    for note in sheet["notes"]:
        jotting.note(note["label"].line, note["value"].text, secret=_is_secret(note))
    jotting.points(_system(actor)["pp"]["value"])
    return jotting.finished()


def _cortex_trait(trait: Loose, group: str, rated: bool, jotting: Jotting) -> None:
    """Its `label` is what the player wrote in the place that its `name` stands for."""
    place, label = trait["name"].line, trait["label"].line
    name, dice = label or place, _dice(trait) if rated else ()
    if _is_secret(trait):
        jotting.note(group, " ".join([name, *(f"d{size}" for size in dice)]), secret=True)
        return
    if name:
        jotting.dossier.traits.append(DiceTrait(name, dice, group, place if label else ""))
    for sfx in trait["sfx"]:
        if sfx["unlocked"].is_false:
            jotting.note(f"{sfx['label'].line} (locked)", sfx["description"].text)
        else:
            jotting.talent(sfx["label"].line, sfx["description"].text)
    for descriptor in trait["descriptors"]:
        jotting.note(f"{name}, {descriptor['label'].line}", descriptor["value"].text)
    for part in trait["subTraits"]:
        if words := part["label"].line or part["name"].line:
            jotting.dossier.traits.append(DiceTrait(words, _dice(part), name))
    jotting.note(name, trait["description"].text)


def _is_secret(thing: Loose) -> bool:
    return thing["GM"].is_true or thing["hidden"].is_true


def _dice(trait: Loose) -> tuple[int, ...]:
    return tuple(size for die in trait["dice"]["value"] if (size := die.number or 0) > 0)
