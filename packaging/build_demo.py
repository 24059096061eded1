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

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "vocabulary.txt").write_text("\n".join(COMMANDS) + "\n", encoding="utf-8")
    pause = np.zeros(RATE // 3)
    for name, clips in LISTS.items():
        rows = []
        for number, (text, pieces) in enumerate(clips.items(), 1):
            speech = [
                espeak.synthesise(piece, "ru", words_per_minute=140 if name == "fused" else 90) for piece in pieces
            ]
            samples = np.concatenate(
                [pause, *(part for piece in speech for part in (piece, pause)), pause, pause, pause]
            )
            soundfile.write(FOLDER / f"{name}-{number}.ogg", samples / 2, RATE, "OPUS")
            rows.append(f"{name}-{number}.ogg\t{text}\n")
        (FOLDER / f"{name}.tsv").write_text("".join(rows), encoding="utf-8")
