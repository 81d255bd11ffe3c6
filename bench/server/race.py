"""The game in peer/server.cjs, for tableside: 5 KB of sheets and secrets, and one move."""

from functools import partial

from tableside.kit import (
    Character,
    Counter,
    Die,
    Game,
    Handful,
    Item,
    Listing,
    Offer,
    Palette,
    Panel,
    Prose,
    Record,
    Starter,
    Theme,
    each,
)

SEATS = 5


class Runner(Character, frozen=True, kw_only=True, tag="race.runner/1"):
    traits: tuple[str, ...]
    score: int = 0


class Secret(Record, frozen=True, kw_only=True, tag="race.secret/1"):
    text: str


def moves(runner, sight):
    yield Offer("run", "Run", runner.id, form=partial(ask_run, runner))


def ask_run(runner, ask):
    return partial(run, runner, ask.dice("dice", "Your dice", [6] * 4))


def run(runner, faces, play):
    play.change(runner, score=runner.score + max(faces))
    dice = Handful("", tuple(Die(6, face) for face in faces))
    play.announce(f"{runner.name} runs {max(faces)}.", dice=[dice])


def sheet(runner, sight):
    traits = Listing("Traits", tuple(map(Item, runner.traits)))
    yield Panel(runner.name, "cast", (Counter("Score", runner.score), traits), about=runner.id)


def secret_card(secret, sight):
    yield Panel("Secret", "board", (Prose("", secret.text),), secret=True)


def lay(play):
    for seat in range(SEATS):
        traits = tuple(f"Trait {n} of runner {seat}. ".ljust(80, "x") for n in range(10))
        runner = play.put(Runner(name=f"Runner {seat}", traits=traits))
        play.put(Secret(text=f"Secret {seat}. ".ljust(120, "x"), audience=(runner.id,)))


PALETTE = Palette("#ffffff", "#ffffff", "#000000", "#004488")
GAME = Game(
    name="race",
    title="Race",
    blurb="",
    credit="",
    theme=Theme(light=PALETTE, dark=PALETTE, emblem="M2 12H22"),
    moves=[each(Runner, moves)],
    panels=[each(Runner, sheet), each(Secret, secret_card)],
    starters=[Starter("track", "On the track", "", lay)],
)
