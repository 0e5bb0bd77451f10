"""Drives a running Granary from outside: reads it through AT-SPI, and clicks and types with xdotool."""

import os
import re
import subprocess
import tempfile
import time
from typing import Callable, Iterator, Optional, TypeVar

import pyatspi
from gi.repository import Atspi, GLib

Node = Atspi.Accessible
T = TypeVar("T")

# Only a failure waits this long, in seconds.
PATIENCE = 120
SECONDS_BETWEEN_TRIES = 5


def xdotool(*arguments: object) -> str:
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.strip()


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def has_state(node: Node, state: Atspi.StateType) -> bool:
    node.clearCache()
    return node.getState().contains(state)


class Granary:
    """One run of the program, which any warning ends."""

    def __init__(self, program: str) -> None:
        environment = {key: value for key, value in os.environ.items() if key != "GTK_A11Y"}
        environment.update(G_DEBUG="fatal-warnings", ADW_DISABLE_PORTAL="1")
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen([program], env=environment, stdout=self.log, stderr=self.log)
        # A busy program is slow to answer, but not gone.
        Atspi.set_timeout(PATIENCE * 1000, PATIENCE * 1000)

    def __enter__(self) -> "Granary":
        return self

    def __exit__(self, *unused: object) -> None:
        self.process.kill()
        self.process.wait()
        self.log.close()

    def output(self) -> str:
        self.log.seek(0)
        return self.log.read()

    def wait_for(self, what: str, probe: Callable[[], Optional[T]]) -> T:
        """Repeats the probe until it gives something."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            while GLib.MainContext.default().iteration(False):
                pass
            started = time.monotonic()
            try:
                found = probe()
                if found is not None and found is not False:
                    return found
            except (GLib.Error, IndexError):
                pass  # a widget went while it was being read
            assert self.process.poll() is None, f"Granary ended before {what}:\n{self.output()}"
            # The program answers on its main loop, so it is left as long again for its own work.
            time.sleep(max(0.05, time.monotonic() - started))
        raise AssertionError(f"Waited in vain for {what}\n{self.output()}")

    def windows(self) -> list[Node]:
        return [
            window
            for application in pyatspi.Registry.getDesktop(0)
            if application is not None and application.get_process_id() == self.process.pid
            for window in application
            if window is not None
        ]

    def window(self, title: str) -> Node:
        """The window with this in its title, once it has the keyboard."""

        def probe() -> Optional[Node]:
            if title not in xdotool("getwindowfocus", "getwindowname"):
                return None
            return next((window for window in self.windows() if title in window.name), None)

        return self.wait_for(f"the window “{title}”", probe)

    def find(self, within: Node, role: str, name: str, state: Atspi.StateType = pyatspi.STATE_SENSITIVE) -> Node:
        """The first widget whose name has this pattern."""

        def matches(node: Node) -> bool:
            return node.getRoleName() == role and bool(re.search(name, node.name)) and has_state(node, state)

        return self.wait_for(f"the {role} “{name}”", lambda: next(filter(matches, walk(within)), None))

    def click(self, node: Node) -> None:
        """With the pointer, in the window that has the keyboard."""

        def laid_out() -> Optional[Atspi.Rect]:
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            return box if box.width > 0 and box.height > 0 else None

        box = self.wait_for(f"a place for “{node.name}”", laid_out)
        middle = (box.x + box.width // 2, box.y + box.height // 2)
        xdotool("mousemove", "--window", xdotool("getwindowfocus"), *middle, "click", 1)

    def select(self, row: Node) -> None:
        """Clicks until it holds, since a list may still be sliding into place."""

        def probe() -> bool:
            self.click(row)
            return has_state(row, pyatspi.STATE_SELECTED)

        self.wait_for(f"“{row.name}” to be selected", probe)

    def press(self, within: Node, name: str) -> None:
        """As a screen reader does, which need not scroll to the button first."""
        self.find(within, "push button", name).queryAction().doAction(0)

    def choose_file(self, title: str, button: str, path: str) -> None:
        chooser = self.window(title)
        xdotool("key", "ctrl+l")
        field = self.find(chooser, "text", "", pyatspi.STATE_FOCUSED)
        accept = self.find(chooser, "push button", button, pyatspi.STATE_FOCUSABLE)
        next_try = 0.0

        # Typing would race with the chooser's completions. It checks an answer in the background
        # and may drop it, so one that stays open is answered again.
        def closed() -> bool:
            nonlocal next_try
            if all(window.name != title for window in self.windows()):
                return True
            text = field.queryText()
            if text.getText(0, text.characterCount) != path:
                field.queryEditableText().setTextContents(path)
            elif time.monotonic() > next_try and has_state(accept, pyatspi.STATE_SENSITIVE):
                accept.queryAction().doAction(0)
                next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
            return False

        self.wait_for(f"the chooser “{title}” to close", closed)

    def quit(self, unsaved: bool) -> None:
        xdotool("key", "ctrl+q")
        if unsaved:
            self.press(self.window("Save"), "Discard")
        status = self.process.wait(PATIENCE)
        assert status == 0 and not self.output(), f"Granary ended with {status}:\n{self.output()}"
