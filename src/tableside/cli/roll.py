"""`tableside roll`."""

import json
from random import Random, SystemRandom

import click

from tableside.cli.options import json_option
from tableside.cli.questions import DiceCommand
from tableside.dice import rolling
from tableside.dice.notation.reading import parse


@click.command(cls=DiceCommand)
@click.argument("dice", nargs=-1, required=True)
@click.option("--seed", type=int, help="Roll the same faces each time.")
@click.option("--faces", help='Use the faces of real dice: "7 6 4", "++-0".')
@json_option
def roll(dice: tuple[str, ...], seed: int | None, faces: str | None, as_json: bool) -> None:
    """Roll dice, such as 4dF+2, 4d6dl1, "3d6!" or "5d6<=3".

    Dice that do not count are shown in round brackets.
    """
    request = parse(" ".join(dice))
    rolled = rolling.roll(request, SystemRandom() if seed is None else Random(seed), faces)
    if as_json:
        answer = {
            "read_as": rolled.read_as,
            "faces": rolled.faces,
            "total": rolled.total,
            "totals": rolled.totals,
            "dice": [die._asdict() for die in rolled.dice],
            "comment": request.comment,
            "secret": request.secret,
            "notes": request.notes,
        }
        click.echo(json.dumps(answer))
        return
    if request.comment:
        click.echo(f"# {request.comment}")
    click.echo(rolled.working)
    for note in request.notes:
        click.secho(note, dim=True)
