"""Synthesises the speech that `voicecmd demo` plays to itself. Run it from the top of the project."""

from pathlib import Path

import numpy as np
import soundfile

from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import espeak

FOLDER = Path("assets/demo")
COMMANDS = ["малина", "бумага", "молоко", "капуста", "лимоны", "открой окно", "выключи музыку", "новая вкладка"]
# The text of each clip, and the pieces in which it is spoken.
LISTS = {
    "vowels": {vowel: [vowel] for vowel in "аоуыэи"},
    "fused": {text: [text] for text in ("открой окно", "выключи музыку", "новая вкладка", "завтра будет дождь")},
    "homogeneity": {"малина": ["ма", "ли", "на"], "бумага": ["бу", "ма", "га"], "молоко": ["мо", "ло", "ко"]},
}
PAUSE = np.zeros(RATE // 3)


def clip(pieces: list[str], words_per_minute: int) -> np.ndarray:
    """Return pieces of speech with pauses between them, and enough quiet afterwards to end an utterance."""
    parts = [PAUSE]
    for piece in pieces:
        parts += [espeak.synthesise(piece, "ru", words_per_minute=words_per_minute), PAUSE]
    return np.concatenate([*parts, PAUSE, PAUSE, PAUSE]) / 2


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "vocabulary.txt").write_text("\n".join(COMMANDS) + "\n", encoding="utf-8")
    for name, clips in LISTS.items():
        words_per_minute = 140 if name == "fused" else 90
        rows = []
        for number, (text, pieces) in enumerate(clips.items(), 1):
            file_name = f"{name}-{number}.ogg"
            soundfile.write(FOLDER / file_name, clip(pieces, words_per_minute), RATE, "OPUS")
            rows.append(f"{file_name}\t{text}\n")
        (FOLDER / f"{name}.tsv").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
