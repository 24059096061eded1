"""Where live sound comes in: a microphone that is kept through muting and unplugging, or another stream."""

from voicecmd.app.observer import Observer, Problems, State
from voicecmd.audio import microphone, portaudio
from voicecmd.audio.microphone import Microphone, MicrophoneLost
from voicecmd.audio.stream import Block, Stream
from voicecmd.dsp.frames import RATE

# Nothing but zeros for this long means a muted microphone. Once it has given sound, zeros may be a noise gate.
_SILENT_S = 5
_GATED_S = 30


class Inlet:
    """For the listening thread alone, but for `interrupt`.

    Args:
        device: as for `Microphone`.
        stream: to read in place of any microphone.
    """

    def __init__(self, device: str, observer: Observer, problems: Problems, stream: Stream | None = None) -> None:
        self.stream = stream
        self.muted = False
        self._observer = observer
        self._problems = problems
        self._device = device
        self._opened = ""  # The full name of the input that `_device` led to. No other will do from then on.
        self._has_looked = False
        self._lost = False
        self._after_loss = False
        self._zeros_left = 0

    @property
    def state(self) -> State | None:
        """Why there is no sound, or None if there is."""
        if self.muted:
            return State.MUTED
        if not self.stream:
            return State.LOST if self._lost else State.STARTING
        return State.NO_SIGNAL if self._zeros_left < 0 else None

    @property
    def is_behind(self) -> bool:
        """Whether sound is waiting to be read."""
        return self.stream is not None and self.stream.backlog > 0

    def choose(self, device: str) -> None:
        """Look for inputs again, and take this one."""
        self._device = device
        self._opened = ""
        self.close()

    def open(self) -> None:
        """Open the microphone, or raise MicrophoneLost."""
        if self._has_looked:
            portaudio.rescan()
        self._has_looked = True
        self._observer.devices(microphone.devices())
        self.stream = Microphone(self._opened or self._device, exact=bool(self._opened))
        self._opened = self.stream.name
        self._zeros_left = _SILENT_S * RATE
        self._after_loss = self._lost
        self._lost = False
        self._problems.clear("microphone")

    def try_to_open(self) -> bool:
        """Open the microphone if it is there, and say whether it was."""
        try:
            self.open()
        except MicrophoneLost as error:
            self._note_loss(error)
        return self.stream is not None

    def _note_loss(self, error: MicrophoneLost) -> None:
        self.close()
        if not self._lost:
            self._problems.report("microphone", f"{error} Waiting for it.")
        self._lost = True

    def read(self) -> Block | None:
        """Wait for the next block of the open stream. Return None if it was interrupted or lost."""
        assert self.stream
        try:
            block = self.stream.read()
        except MicrophoneLost as error:
            self._note_loss(error)
            return None
        if block is None:
            return None
        if block.samples.any():
            self._zeros_left = _GATED_S * RATE
        elif isinstance(self.stream, Microphone):
            self._zeros_left -= len(block.samples)
        if self._after_loss:  # The first words may be the end of a sentence.
            self._after_loss = False
            return block._replace(after_gap=True)
        return block

    def interrupt(self) -> None:
        """Make `read` return, once it has returned the sound that came before. For any thread."""
        if stream := self.stream:
            stream.interrupt()

    def close(self) -> None:
        """Release the stream, if one is open."""
        stream = self.stream
        self.stream = None
        if stream:
            stream.close()
