"""Framing a challenge, and trying its tasks."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight
from tableside.kit.maps import attach
from tableside.kit.text import listed

from ..actions.check import ask_difficulty
from ..actions.stance import Declared
from ..ladder import HIGHEST_RANK, LOWEST, rung, signed
from ..pausing import deeds_under_way
from ..reference import REFERENCE
from ..roll import Roll
from ..rolling import action_form
from ..rules import borrowed, ruleset_of
from ..sheet import Sheet
from ..skill_choice import ask_skill
from . import odds
from .challenge import MOST_TASKS, Attempt, Challenge, Task, able, tasks_of


def frame_offers(sight: Sight) -> Iterator[Offer]:
    help = REFERENCE.help("Challenge")
    help = borrowed(help, sight, "core", "accelerated")
    yield Offer("frame-challenge", "Frame a challenge", GM, form=_ask_challenge, help=help)


def _ask_challenge(ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    name = ask.text("name", "What is at stake", example="Ride out the storm")
    label, names = f"A task for each of these {ruleset.nouns}", {one: one for one in ruleset.skills}
    skills = ask.some_of("skills", label, names, least=1, most=MOST_TASKS)
    usual = ask_difficulty(ask)
    tasks = []
    for skill in skills:
        # A question is named for its skill's place in the list, which ticking another leaves alone.
        number = ruleset.skills.index(skill) + 1
        text = ask.text(f"task{number}", f"{skill}: the task", tucked=True)
        field, label = f"difficulty{number}", f"{skill}: difficulty"
        own = ask.integer(field, label, LOWEST, HIGHEST_RANK, default=usual, tucked=True)
        tasks.append(Task(challenge="", skill=skill, text=text, difficulty=own))
    ask.odds(odds.challenge, tuple(one.best_lead(ask.sight) for one in tasks), 0, 0)
    secret = ask.yes_no("hidden", "Hidden from the players", tucked=True)
    return partial(_frame, Challenge(name=name or listed(skills), secret=secret), tasks)


def _frame(challenge: Challenge, tasks: list[Task], play: Play) -> None:
    challenge = attach(play, challenge)
    for task in tasks:
        attach(play, structs.replace(task, challenge=challenge.id))
    play.whisper(challenge.audience, f"A challenge: “{challenge.called}”.", style="stakes")


def task_offers(challenge: Challenge, sight: Sight) -> Iterator[Offer]:
    if len(tasks_of(challenge.id, sight)) < MOST_TASKS:
        form = partial(_ask_task, challenge)
        yield Offer("add-task", "Add a task", GM, form=form, about=challenge.id)


def _ask_task(challenge: Challenge, ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    text = ask.text("text", "The task", example="Calm the passengers")
    skill = ask.one_of("skill", ruleset.noun.title(), {one: one for one in ruleset.skills})
    difficulty = ask_difficulty(ask)
    return partial(
        _add, Task(challenge=challenge.id, skill=skill, text=text, difficulty=difficulty)
    )


def _add(task: Task, play: Play) -> None:
    task = attach(play, task)
    play.whisper(task.audience, f"A new task: “{task.called}”.", style="stakes")


def open_tasks(sight: Sight) -> list[Task]:
    """Returns the tasks in sight that nobody has tried, or is trying."""
    tried = {deed.task for deed in deeds_under_way(sight) if isinstance(deed, Attempt)}
    return [one for one in sight.public().all(Task) if one.result == "open" and one.id not in tried]


def attempt_offers(sight: Sight) -> Iterator[Offer]:
    if not sight.exists(Task) or not (tasks := open_tasks(sight)):
        return
    help = "Roll for one part of the challenge. Meet its difficulty to succeed."
    for sheet in able(sight):
        form = partial(action_form, partial(_declare, sheet, tasks))
        yield Offer(
            "attempt",
            "Try a task",
            sheet.id,
            form=form,
            about=sheet.id,
            help=help,
            weight="quiet" if sheet.npc else None,
        )


def _declare(sheet: Sheet, tasks: list[Task], ask: Ask) -> Declared[Attempt]:
    sight, ruleset = ask.sight, ruleset_of(ask.sight)
    choices = [Choice(one, one.called, _hint(one, sheet, sight)) for one in tasks]
    likeliest = max(tasks, key=lambda one: one.lead_of(sheet, sight))
    task = ask.one_of("task", "Task", choices, default=likeliest, priced=True)
    skill = task.skill_of(sheet, sight)
    skills = dict.fromkeys((skill, *sheet.every_skill(ruleset)))
    effort = ask_skill(ask, sheet, "overcome", skills, skill, (skill,)).effort
    return Declared(Roll(effort, difficulty=task.difficulty), Attempt(task=task.id))


def _hint(task: Task, sheet: Sheet, sight: Sight) -> str:
    rank = task.lead_of(sheet, sight) + task.difficulty
    return f"{task.skill_of(sheet, sight)} {signed(rank)} against {rung(task.difficulty)}"
