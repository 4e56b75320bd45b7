"""Gives the emulated Pico a serial port, for mpremote. Needs Linux or macOS."""

import contextlib
import os
import select
import threading
import time
from collections.abc import Iterator

from quadrille_tools.emulator.machine import Machine

_SLICE_MS = 5


@contextlib.contextmanager
def serial_port(machine: Machine) -> Iterator[str]:
    """Let the machine run, no faster than real time, behind the device whose path is given.

    Leave the machine alone until the block ends.
    """
    import tty  # here, because Windows has none

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    os.set_blocking(ours, False)
    done = threading.Event()

    def relay() -> None:
        while not done.is_set():
            began, emulated = time.monotonic(), machine.now
            said = machine.step(machine.now + _SLICE_MS)
            with contextlib.suppress(BlockingIOError):  # nobody is reading
                os.write(ours, said)
            lead = (machine.now - emulated) / 1000 - (time.monotonic() - began)
            if select.select([ours], [], [], max(lead, 0))[0]:
                machine.type(os.read(ours, 4096))
        # What a program sent just before it closed the port must still arrive.
        with contextlib.suppress(BlockingIOError):
            machine.type(os.read(ours, 4096))

    thread = threading.Thread(target=relay, daemon=True)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        done.set()
        thread.join()
        os.close(ours)
        os.close(theirs)
