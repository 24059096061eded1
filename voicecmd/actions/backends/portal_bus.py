"""Calls to the desktop portals, over D-Bus."""

import contextlib
import itertools
import queue
from collections.abc import Iterator
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, Properties, message_bus, new_method_call
from jeepney.io.threading import DBusRouter, RouterClosed, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from voicecmd.errors import VoicecmdError

_SERVICE = "org.freedesktop.portal.Desktop"
_PATH = "/org/freedesktop/portal/desktop"
_PREFIX = "org.freedesktop.portal."
_PATIENCE_S = 25  # The first call starts the portals.
_ANSWER_S = 300  # For the user to answer a dialog.
_GRANTED = 0

Options = dict[str, tuple[str, Any]]  # Each value with its D-Bus signature.


class Refused(VoicecmdError):
    """The user said no in a portal's dialog, or left it unanswered."""


class Bus:
    """A connection to the session bus. Interfaces go by their last names, such as `RemoteDesktop`."""

    def __init__(self) -> None:
        try:
            self._connection = open_dbus_connection()
        except (KeyError, OSError, RuntimeError):
            raise VoicecmdError("There is no D-Bus session, so the desktop's portals cannot be reached.") from None
        self._router = DBusRouter(self._connection)
        self._tokens = (f"voicecmd{number}" for number in itertools.count())

    def send(self, message: Message) -> tuple[Any, ...]:
        """Send any method call, and return its reply."""
        try:
            return tuple(unwrap_msg(self._router.send_and_get_reply(message, timeout=_PATIENCE_S)))
        except (DBusErrorResponse, RouterClosed, OSError) as error:
            raise VoicecmdError(f"The desktop's portal failed: {error or 'it does not answer'}") from None

    def call(self, interface: str, method: str, signature: str, *arguments: object) -> tuple[Any, ...]:
        address = DBusAddress(_PATH, _SERVICE, _PREFIX + interface)
        return self.send(new_method_call(address, method, signature, arguments))

    def version(self, interface: str) -> int:
        """Return a portal's version, or 0 if the desktop lacks it."""
        try:
            ((_, version),) = self.send(Properties(DBusAddress(_PATH, _SERVICE, _PREFIX + interface)).get("version"))
        except VoicecmdError:
            return 0
        return int(version)

    @contextlib.contextmanager
    def signals(self, interface: str, path: str = _PATH) -> Iterator[queue.Queue[Any]]:
        """Collect an object's signals in a queue, for the length of a `with` block."""
        rule = MatchRule(type="signal", interface=_PREFIX + interface, path=path)
        self.send(message_bus.AddMatch(rule))
        with self._router.filter(rule, queue=queue.Queue()) as received:
            yield received

    def request(self, interface: str, method: str, signature: str, *arguments: object, options: Options) -> Any:
        """Call a method that may show a dialog, and return its results. `options` is its last argument."""
        token = next(self._tokens)
        sender = self._router.unique_name.removeprefix(":").replace(".", "_")
        with self.signals("Request", f"{_PATH}/request/{sender}/{token}") as responses:
            self.call(interface, method, signature + "a{sv}", *arguments, options | {"handle_token": ("s", token)})
            try:
                response, results = responses.get(timeout=_ANSWER_S).body
            except queue.Empty:
                raise Refused("The desktop's dialog was not answered.") from None
        if response != _GRANTED:
            raise Refused("The desktop's dialog was cancelled.")
        return {name: value for name, (_, value) in results.items()}

    def create_session(self, interface: str) -> str:
        options: Options = {"session_handle_token": ("s", next(self._tokens))}
        return str(self.request(interface, "CreateSession", "", options=options)["session_handle"])

    def close_session(self, session: str) -> None:
        with contextlib.suppress(VoicecmdError):  # The desktop may have closed it already.
            self.send(new_method_call(DBusAddress(session, _SERVICE, _PREFIX + "Session"), "Close"))

    def close(self) -> None:
        self._router.close()
        self._connection.close()
