"""Small pieces of English that story lines need."""

from collections.abc import Iterable


def listed(items: Iterable[str], word: str = "and") -> str:
    """
    >>> listed(["Ada", "Ben", "Cy"])
    'Ada, Ben and Cy'
    """
    *rest, last = [*items] or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "token"), counted(3, "die", "dice")
    ('1 token', '3 dice')
    """
    return f"{number} {one if number == 1 else many or one + 's'}"
