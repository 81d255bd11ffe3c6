"""Writing a document to a new file, or to standard output."""

from collections.abc import Iterable
from pathlib import Path

import click

from tableside.refusal import Refusal


def save_new_file(parts: Iterable[bytes], path: Path) -> None:
    """Writes the file whole or not at all, and readable only by its owner."""
    try:
        path.touch(mode=0o600, exist_ok=False)
        try:
            with path.open("wb") as file:
                file.writelines(parts)
        except BaseException:
            path.unlink()
            raise
    except FileExistsError:
        raise Refusal(f"{path} exists already. Give another name, or move it.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def print_parts(parts: Iterable[str]) -> None:
    for part in parts:
        click.echo(part, nl=False)
