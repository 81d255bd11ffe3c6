"""The shapes of the routes' JSON answers, a module for each subject.

The client's types are generated from all of them.
"""

from msgspec import Struct


class Failure(Struct):
    error: str
