"""The templates of a profile's recordings, analysed once and then kept on disk."""

from collections.abc import Sequence

from voicecmd.dsp.frames import Audio
from voicecmd.matching import templates
from voicecmd.matching.templates import Template
from voicecmd.profile.derived import Arrays, Derived
from voicecmd.profile.recordings import Recording


def _analyse(recording: Recording) -> Arrays:
    template = Template.of(Audio.of(recording.samples))
    return template._asdict() if template else {}


def templates_of(derived: Derived, recordings: Sequence[Recording]) -> dict[Recording, Template]:
    """Return each recording's template, in order. A silent recording has none."""
    analysed = derived.each("template", str(templates.VERSION), recordings, _analyse)
    return {recording: Template(**arrays) for recording, arrays in analysed.items() if arrays}
