"""The talk key on Wayland, through the GlobalShortcuts portal."""

import contextlib
import functools
import logging
import threading
from collections.abc import Callable

from jeepney import HeaderFields

from voicecmd.actions.backends import linux_keys
from voicecmd.actions.backends.portal_bus import Bus, Options
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.steps import Ability

_PORTAL = "GlobalShortcuts"
_NAME = "talk"
_CHANGES = {"Activated": True, "Deactivated": False}
_UNAVAILABLE = (
    "This desktop shows no program the keys of others. In its own settings, bind a key's press to "
    "`pkill -USR1 -x voicecmd` and its release to `pkill -USR2 -x voicecmd`."
)
_log = logging.getLogger(__name__)


class Shortcut:
    """A global shortcut. The desktop asks the user to confirm the key, and remembers the answer."""

    def __init__(self, bus: Bus | None = None) -> None:
        self._bus = bus
        self._owns_bus = bus is None

    @functools.cached_property
    def _offered(self) -> bool:
        with contextlib.suppress(VoicecmdError):
            self._bus = self._bus or Bus()
            return self._bus.version(_PORTAL) > 0
        return False

    def limits(self) -> dict[Ability, str]:
        return {} if self._offered else {Ability.TALK_KEY: _UNAVAILABLE}

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        if not self._offered or not (bus := self._bus):
            raise VoicecmdError(_UNAVAILABLE)
        session = bus.create_session(_PORTAL)
        details: Options = {"description": ("s", "Talk to voicecmd")}
        if key in linux_keys.NAMED or len(key) == 1:
            details["preferred_trigger"] = ("s", linux_keys.NAMED[key][0] if key in linux_keys.NAMED else key)
        subscription = contextlib.ExitStack()
        signals = subscription.enter_context(bus.signals(_PORTAL))

        def listen() -> None:
            try:
                bus.request(_PORTAL, "BindShortcuts", "oa(sa{sv})s", session, [(_NAME, details)], "", options={})
            except VoicecmdError as error:
                _log.warning("The talk key is not bound. %s", error)
            while signal := signals.get():
                member = signal.header.fields[HeaderFields.member]
                if member in _CHANGES and signal.body[:2] == (session, _NAME):
                    on_change(_CHANGES[member])

        def stop() -> None:
            subscription.close()
            signals.put(None)
            bus.close_session(session)

        threading.Thread(target=listen, name="talk key", daemon=True).start()
        return stop

    def close(self) -> None:
        if self._bus and self._owns_bus:
            self._bus.close()
