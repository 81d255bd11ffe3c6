import json
import shlex

import pytest
from click.testing import CliRunner

from tableside.cli import main
from tableside.engine.plugin.installed import installed_games


def run(*words):
    return CliRunner().invoke(main, ["resolve", *words], catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (
            'breakdown --side "focus=6,4,2,2 compassion=5,5,4" --side darkness=6,5,3',
            {"winner": 1, "tones": ["darkness"]},
        ),
        (
            'breakdown --side "fury=6,2 fury=5" --side darkness=1,1',
            {"winner": 2, "tones": ["fury"]},
        ),
        ("contingency --dice 7,6,4 --pressure 1,5", {"tier": "tight-spot", "tokens": 0}),
    ],
)
def test_real_faces_are_read_by_the_games_rules(line, meant):
    assert meant.items() <= json.loads(run(*shlex.split(line), "--json").stdout).items()


def test_every_game_puts_its_own_example_into_words():
    resolvers = {name: game.resolve for name, game in installed_games().items() if game.resolve}
    assert len(resolvers) >= 2
    for name, resolver in resolvers.items():
        words = [w for p in resolver.parameters for text in p.examples for w in (p.flag, text)]
        assert name in run("--help").stdout
        assert run(name, *words).stdout.endswith(".\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [("contingency --dice 9,1", "A d8 shows 1 to 8"), ("chess", "no game called “chess”")],
)
def test_bad_input_exits_2_with_a_sentence(line, said):
    result = run(*line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
