"""A whole task by voice alone, with the shipped commands, a window manager, a real editor and a terminal."""

import os
import signal

import pytest

from tests import desktops, rig
from tests.speech import room, said
from voicecmd.actions import desktop


@pytest.fixture
def letter(tmp_path, monkeypatch):
    """A file that the menu's editor opens. The editor is ended with the test."""
    rig.require("mousepad", "xterm", "xclip")
    path = tmp_path / "letter.txt"
    path.write_text("one two three")
    script = tmp_path / "edit"
    script.write_text(f"echo $$ > {tmp_path}/editor.pid\nXDG_DATA_DIRS=/usr/share exec mousepad {path}\n")
    menu = desktops.Menu(tmp_path, monkeypatch)
    menu.add("mousepad", "Mousepad", f"sh {script}", "Categories=TextEditor;")
    menu.add("xterm", "XTerm", "xterm", "Categories=TerminalEmulator;")
    monkeypatch.setenv("GSETTINGS_BACKEND", "memory")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")  # Or GTK would start a bus that outlives the test.
    with desktops.openbox():
        yield path
        if process := rig.read(tmp_path / "editor.pid"):
            os.kill(int(process), signal.SIGKILL)


def test_a_task_by_voice_alone(microphone, letter):
    screen = desktop.connect()

    def speak(text):
        microphone.play(room(said(text), before=0.3, after=0.4)).wait()

    def say(*commands):
        """Say commands in one breath, and see that each acts. Where the last one asks, answer as a user would."""
        speak(" ".join(commands))
        for command in commands:
            heard = listener.utterance()
            if heard["effect"] == "asks" and command == commands[-1]:
                speak("choose one")
                heard = listener.utterance()
            assert heard["effect"] == "acts" and not heard["failed"], (command, heard)

    def saved(text):
        say("save the file")
        rig.until(lambda: rig.read(letter) == text)

    with rig.Program("xterm"), rig.voicecmd("listen", "--json", "--vocabulary", "desk-en") as listener:
        listener.expect("listening")
        rig.until(screen.windows)
        say("open text editor")
        rig.until(lambda: "mousepad" in screen.focus().program)
        say("maximize window")
        say("spell capital hotel india space")
        say("move right four characters")
        say("select next five letters")
        say("copy that", "end of line", "paste that")
        say("spell foxtrot oscar")
        say("scratch that")
        saved("Hi one two threetwo t")

        say("switch to terminal")
        rig.until(lambda: "xterm" in screen.focus().program)
        say("switch to text editor")
        rig.until(lambda: "mousepad" in screen.focus().program)

        say("select all")
        say("show grid")
        say("square five")
        say("left click")  # Below the text, which ends the selection and puts the cursor last.
        say("spell echo alpha")
        saved("Hi one two threetwo tea")
    screen.close()
