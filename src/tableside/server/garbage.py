"""When Python's collector of reference cycles runs.

Every table waits while it looks at all objects, which takes a second for 1,000 open tables. So the
server's own objects form no cycles that outlive their use, and that look waits until nobody plays.
"""

import gc

_YOUNG_OBJECTS = 3000
_YOUNG_COLLECTIONS = 3
_MOST_BEFORE_A_FULL_ONE = 50_000
"""A server that is never quiet makes a full collection after this many lesser ones."""
_WORTH_A_FULL_ONE = 20


def keep_collections_short() -> None:
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _MOST_BEFORE_A_FULL_ONE)


def collect_if_worthwhile() -> None:
    """Looks at all objects, if many have been made since it last did."""
    if gc.get_count()[2] >= _WORTH_A_FULL_ONE:
        gc.collect()
