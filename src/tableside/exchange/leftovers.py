"""What a game has no place for, as notes that a person can read."""

from collections import defaultdict

from tableside.engine.plugin.dossier import DiceTrait, Dossier, Note, StressTrack, Talent


def as_notes(dossier: Dossier) -> list[Note]:
    """All but its name and its secrets."""
    sets: dict[str, list[str]] = defaultdict(list)
    for trait in dossier.traits:
        sets[trait.set or "Traits"].append(_trait(trait))
    ranked = sorted(dossier.skills.items(), key=lambda skill: -skill[1])
    harm = (one.text + f" ({one.size})" * bool(one.size) for one in dossier.injuries)
    counts = {"Points": dossier.points, "Refresh": dossier.refresh}
    notes = [
        Note("Aspects", "; ".join(dossier.aspects)),
        Note("Skills", ", ".join(f"{name} {rank:+}" for name, rank in ranked if rank)),
        *(Note(name, "; ".join(traits)) for name, traits in sets.items()),
        *(Note(one.name, _talent(one)) for one in dossier.talents),
        *(Note(one.name, _track(one)) for one in dossier.tracks),
        Note("Consequences", "; ".join(harm)),
        *(Note(label, str(count)) for label, count in counts.items() if count is not None),
        *dossier.notes,
    ]
    return [note for note in notes if note.text]


def _trait(trait: DiceTrait) -> str:
    dice = (f"d{size}" for size in trait.dice)
    return " ".join([trait.name, *dice]) + f" ({trait.text})" * bool(trait.text)


def _talent(talent: Talent) -> str:
    bonus = f"{talent.bonus:+} {talent.skill}".strip()
    return (talent.text + f" ({bonus})" * bool(talent.bonus)).strip() or "A stunt."


def _track(track: StressTrack) -> str:
    marked = set(track.marked)
    return " ".join(("☒" if n in marked else "☐") + box for n, box in enumerate(track.boxes, 1))
