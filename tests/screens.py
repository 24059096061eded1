"""Ways to work the window as a user would. `launch` and `wait` are fixtures, in conftest.py."""

from tests import rig
from voicecmd.vocabulary import files

LISTEN, COMMANDS, VOICE, SETTINGS = range(4)


def dialog(window, kind):
    return next(found for found in window.findChildren(kind) if found.isVisible())


def in_force(qtbot, window, change):
    """Make a change, and wait until the listener has taken it in."""
    with qtbot.waitSignal(window.desk.signals.loaded, timeout=1000 * rig.PATIENCE_S):
        change()


def pick(combo, value):
    combo.setCurrentIndex(combo.findData(value))
    combo.activated.emit(combo.currentIndex())


def choose(button, text):
    next(action for action in button.menu().actions() if action.text() == text).trigger()


def history(window):
    model = window.listening.history
    return [[model.index(row, column).data() for column in (1, 2)] for row in range(model.rowCount())]


def stored(window):
    return files.load(window.desk.document.path)
