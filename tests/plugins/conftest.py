import subprocess
import sys

import pytest

from tests.plugins.site import EXAMPLE


@pytest.fixture(scope="session")
def low_tide(tmp_path_factory):
    """A folder into which pip has installed the example, which keeps it out of your own lobby."""
    site = tmp_path_factory.mktemp("site")
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, EXAMPLE], check=True)
    return site
