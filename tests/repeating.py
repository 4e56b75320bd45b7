"""Holds the emulated Pico to what the simulator has done."""

from quadrille_tools.lab.bench.heap import SHORT_OF_MEMORY


def repeat(session, user):
    """Press on the Pico what has been pressed in the simulator, and return the reactions."""
    reactions = [session.press(press.button, press.held) for press in user.log]
    user.log.clear()
    assert session.screenshot() == user.screenshot()
    assert SHORT_OF_MEMORY not in [line.text for line in session.machine.lines]
    return reactions
