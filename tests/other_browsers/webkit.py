"""WebKitGTK, the engine of Safari and of every iPhone's browser, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions
from selenium.webdriver.webkitgtk.service import Service

# The browser's own toolbar would keep its window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }"
REDUCED_MOTION = "[Settings]\ngtk-enable-animations = false"


class WebKitWindow:
    def __init__(self, driver):
        self.go, self.reload, self.run = driver.get, driver.refresh, driver.execute_script
        self.resize = driver.set_window_size


@contextmanager
def webkit(folder):
    """Gives a function that opens a window. Each is a browser of its own, on one virtual screen."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
    (folder / "gtk-3.0/settings.ini").write_text(REDUCED_MOTION)
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")

    with ExitStack() as stack:

        def open_window():
            display = stack.enter_context(_virtual_screen())
            environment = os.environ | {
                "DISPLAY": f":{display}",
                "GDK_BACKEND": "x11",
                **{f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")},
                # Drawing without an emulated graphics card is cheaper.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            # Given the driver's path, Selenium downloads nothing and sends no statistics.
            program = shutil.which("WebKitWebDriver")
            assert program, "Install webkit2gtk-driver."
            service = Service(program, env=environment)
            return WebKitWindow(stack.enter_context(WebKitGTK(options, service)))

        yield open_window


@contextmanager
def _virtual_screen():
    """Gives the number of a new X display, which Xvfb prints once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as screen:
        try:
            yield int(screen.stdout.readline())
        finally:
            screen.terminate()
