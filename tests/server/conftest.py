import pytest

from tests.server.seats import new_table, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """On SQLite, with the limits that users get. No test may leave a bug in its log."""
    with serve(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def gm(server):
    return new_table(server)


@pytest.fixture
def sam(gm):
    return gm.seat("Sam")
