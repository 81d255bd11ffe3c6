"""The panel that shows a Conflict to the whole table."""

from msgspec.structs import replace

from tableside.kit import GM, Panel, Prose, Sight, Tray, counted
from tableside.kit.panels import Badge, Block, Mood
from tableside.kit.text import listed

from ..opening import name_of
from ..reading import HIGHEST_SUCCESS, Tone
from ..reasons import COLOURING
from .conflict import Conflict, Part, Stage


def stage(step: Stage, sight: Sight, tones: tuple[Tone, ...] = ()) -> Panel:
    """Draws a Conflict. `tones` is given once the dice have been read."""
    conflict = step.conflict
    blocks: list[Block] = [_side(conflict, leader, sight) for leader in conflict.leaders]
    for leader in conflict.leaders:
        if leader.stakes:
            blocks.append(Prose(f"If {name_of(leader.who, sight)} wins", leader.stakes))
    badges = []
    if tones or conflict.seize:
        how = "Seizes the win" if conflict.seize else "wins"
        mood: Mood = "bad" if conflict.winner == GM else "good"
        badges.append(Badge(f"{name_of(conflict.winner, sight)} {how}", mood))
    subtitle = ""
    if tones:
        badges.append(Badge(f"{listed((tone.title() for tone in tones), 'or')} Tone", "mixed"))
        if len(tones) == 1:
            subtitle = f"{tones[0].title()}: {COLOURING[tones[0]]}"
    title = conflict.title(sight)
    return Panel(title, "stage", tuple(blocks), step.id, subtitle, tuple(badges))


def _side(conflict: Conflict, leader: Part, sight: Sight) -> Tray:
    parts = conflict.side(leader)
    handfuls = tuple(conflict.handfuls(parts, sight))
    if len(parts) == 1 and leader.who != GM:
        handfuls = tuple(replace(one, label=one.look.title()) for one in handfuls)
    # Until a Pro steps up, Darkness is the only side, though the initiative may be theirs.
    first = leader == conflict.leaders[0] and (leader.who != GM or conflict.initiative == GM)
    badges = [Badge("Initiative")] if first else []
    if any(part.faces for part in parts):
        successes = sum(face <= HIGHEST_SUCCESS for part in parts for face in part.faces or ())
        badges.append(Badge(counted(successes, "success", "successes"), "good"))
    label = listed(name_of(part.who, sight) for part in parts)
    hint = "" if handfuls else _without_dice(leader)
    return Tray(label, handfuls, hint=hint, badges=tuple(badges))


def _without_dice(leader: Part) -> str:
    if not leader.chosen:
        return "Choosing"
    if leader.who == GM:
        return "The dice are secret until rolled"
    return "Broken: no dice, and cannot win" if leader.broken else "No dice"
