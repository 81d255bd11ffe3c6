from tests.engine.conftest import ada, ben, count, kim, rig, sam

__all__ = ["ada", "ben", "count", "kim", "rig", "sam"]
