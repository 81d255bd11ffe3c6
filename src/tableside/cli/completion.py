"""What the shell offers when Tab is pressed."""

import click


def games(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from tableside.engine.plugin.installed import game_names

    return [name for name in game_names() if name.startswith(typed)]
