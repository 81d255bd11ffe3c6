"""Options that are given as NAME=VALUE."""

from collections.abc import Sequence

from tableside.refusal import Refusal
from tableside.text.phrases import quoted


def pairs_of(option: str, given: Sequence[str]) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    for name, sign, _ in pairs:
        if not sign:
            raise Refusal(f"{option} takes NAME=VALUE, and {quoted(name)} has no value.")
    return {name.strip(): value.strip() for name, _, value in pairs}
