"""A power cut at any write or erase costs at most the save that it strikes."""

import contextlib
import importlib
import random
import zlib

import pytest

from memories import moves_of, past_games, play_at_random, save_game, small_heap, well_used
from quadrille import loader
from quadrille.games import NAMES
from quadrille.saves.library import Library
from quadrille.saves.store import Store
from quadrille_sim import modules
from quadrille_sim.circuit import Circuit
from quadrille_sim.drive import BLOCK, SECTOR, Drive, blank_spare
from quadrille_sim.memory import Memory
from quadrille_tools.boards import load_board
from support import MONO, TESTS

CHIPS = {"RP2040": MONO, "SAMD51": "pybadge", "ESP32": "feather_reverse_tft"}


def contents(store):
    games = {name: (g.set_up, bytes(g.data), g.at) for name, g in Library(store).games.items()}
    values = {k: v for k, v in store.values.items() if k not in ("library", "room", "copy", "ring")}
    return values, games, store.current, past_games(store)


class Flash:
    """A chip's nvm and drive. With `dice`, it notes what a cut in each write could leave."""

    def __init__(self, chip, size, dice=None):
        self.board, self.dice, self.torn = load_board(CHIPS[chip]), dice, []
        self.wears = chip != "RP2040"
        self.circuit = Circuit(self.board, Memory(size))
        self.blank = 0 if chip == "ESP32" else 0xFF  # which reads as zeros once it is deleted
        modules.plug_in(self.circuit)
        self.switch_on((bytes([self.blank]) * size, blank_spare(self.board)))

    def state(self):
        return bytes(self.memory.content), self.drive.spare and bytes(self.drive.spare)

    def switch_on(self, state=None):
        nvm, spare = state or self.state()
        self.memory, self.drive = _Nvm(self, nvm), _Drive(self, spare)
        self.circuit.drive = self.drive
        drive = importlib.import_module("quadrille.hardware.drive").Drive
        self.store = Store(self.memory, self.wears, drive(len(blank_spare(self.board))))
        return self.store

    def opened(self, state):
        """What a start-up finds in that state. The running store is not disturbed."""
        running = self.memory, self.drive, self.store, self.dice
        self.dice = None
        found = contents(self.switch_on(state))
        self.memory, self.drive, self.store, self.dice = running
        self.circuit.drive = self.drive
        return found

    def tears(self, old, new, blank=0xFF):
        """Half erased, erased, half written, and written."""
        cut, blanks = self.dice.randrange(len(new)), bytes([blank]) * len(new)
        noise = self.dice.randbytes(len(old) - cut)
        fading = old[:cut] + bytes(a | b for a, b in zip(old[cut:], noise, strict=True))
        return fading, blanks, new[:cut] + blanks[cut:], new


class _Nvm(Memory):
    def __init__(self, flash, content):
        super().__init__(len(content))
        self.flash, self.content[:] = flash, content

    def __setitem__(self, index, data):
        flash, old, erases = self.flash, bytes(self.content), self.erases
        super().__setitem__(index, data)
        if flash.dice:
            new, spare = flash.state()
            if flash.wears or self.erases > erases:
                states = flash.tears(old, new, flash.blank)
            else:
                cut = flash.dice.randrange(index.start, index.stop)
                states = [new[:cut] + old[cut:]]
            flash.torn += [(nvm, spare) for nvm in states]


class _Drive(Drive):
    def __init__(self, flash, spare):
        super().__init__(spare)
        self.flash, self.offset = flash, flash.circuit.drive.offset

    def rewrite_sector(self, sector, blocks):
        nvm, old = self.flash.state()
        super().rewrite_sector(sector, blocks)
        start = sector * SECTOR - self.offset
        end = start + SECTOR
        assert 0 <= start < end <= len(old), "that sector holds some of another file"
        assert not any(block.startswith(b"\xff" * 4) for block in blocks.values())
        if self.flash.dice:
            for torn in self.flash.tears(old[start:end], bytes(self.spare[start:end])):
                self.flash.torn.append((nvm, old[:start] + torn + old[end:]))


def change_something(store, dice):
    """One entry of the log, of the kinds that play makes."""
    luck, game = dice.random(), store.game
    if not store.current or luck < 0.04:
        name = dice.choice(NAMES[:3])
        store.open(name, store.read(name))
    elif not game.set_up or game.result or len(game) > 30:
        store.start(f"two easy {dice.randrange(1000)}")
    elif luck < 0.2:
        store.set_values({"note": "x" * dice.randrange(90)})
    elif luck < 0.3 and game.at:
        store.seek(*dice.choice([(game.at - 1,), (len(game), 1)]))
    else:
        store.play(game.at, dice.randrange(65536))


@pytest.mark.parametrize("heap", ["ample", "short", "cut up"])
@pytest.mark.parametrize("chip", CHIPS)
def test_a_cut_at_every_write_and_erase(chip, heap, monkeypatch):
    """Now and then play goes on from a cut, on battery or on a computer."""
    monkeypatch.setattr(loader, "has_room", lambda wanted: heap != "short")
    for name in ("log", "recovery", "ring", "snapshot", "squeeze"):  # once, not at each start
        importlib.import_module("quadrille.saves." + name)
    if heap == "cut up":
        monkeypatch.setattr("quadrille.saves.snapshot.bytearray", small_heap(300), raising=False)
    dice = random.Random(f"{chip} {heap != 'short'}")
    flash = Flash(chip, 1024, dice)
    flash.drive.offset = BLOCK * dice.randrange(8)
    store, cuts, erases = flash.store, 0, 0
    store.set_values({"unfinished": "may go"})
    store.flush()
    flash.torn = []
    for _ in range(500):
        before, writes = (
            contents(store),
            flash.memory.writes if flash.wears else flash.memory.erases,
        )
        change_something(store, dice)
        changed = contents(store)
        store.flush()
        saved = contents(store)  # a rewrite may have dropped past games
        store.rest(dice.choice([0, 3000]))
        after, torn, flash.torn = contents(store), flash.torn, []
        for state in torn:
            assert flash.opened(state) in (before, changed, saved, after)
        assert flash.opened(flash.state()) == after
        assert flash.drive.folder_erases == 0
        erased = (flash.memory.writes if flash.wears else flash.memory.erases) - writes
        cuts, erases = cuts + len(torn), erases + erased
        if torn and dice.random() < (0.7 if erased else 0.02):
            flash.circuit.on_computer = dice.random() < 0.4
            found = contents(flash.switch_on(dice.choice(torn)))
            assert all(flash.opened(state) == found for state in flash.torn)  # a second cut
            if flash.circuit.on_computer:  # newer play, which no old copy may come back over
                change_something(flash.store, dice)
                assert flash.store.save_now(rewrite=dice.random() < 0.5)
                flash.circuit.on_computer, found = False, contents(flash.store)
            store, flash.torn = flash.switch_on(), []
            assert contents(store) == found
    assert cuts > 450
    assert erases >= 5


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("offset", range(0, SECTOR, BLOCK))
def test_only_the_files_own_sectors_are_erased_wherever_it_lies(chip, offset):
    flash = Flash(chip, 4096 if chip == "RP2040" else 8192)
    flash.drive.offset = offset
    save_game(flash.store, "wild", range(40))
    assert flash.store.save_now(rewrite=True)
    assert len(flash.drive.erases) == (2 if chip == "RP2040" else 3 + 32)
    assert flash.drive.readonly


@pytest.mark.parametrize("offset", range(0, SECTOR, BLOCK))
def test_a_cut_never_makes_a_struck_out_copy_whole_again(offset, monkeypatch):
    """A squeeze leaves the memory's start as it was, so the next copy begins as the last did."""
    flash = Flash("RP2040", 4096)
    flash.drive.offset = offset
    store = flash.switch_on((well_used(NAMES).content, blank_spare(flash.board)))
    monkeypatch.setattr(loader, "has_room", lambda wanted: False)
    save_game(store, "paces", [])
    flash.dice = random.Random(1)
    while flash.memory.erases < 3:
        played, erases, flash.torn = store.game.at, flash.memory.erases, []
        store.play(played, played % 50)
        store.flush()
        store.rest(3000)
        for state in flash.torn if flash.memory.erases > erases else ():
            assert flash.opened(state)[1]["paces"][2] >= played


@pytest.mark.parametrize(
    ("error", "failures", "largest_buffer"),
    [(MemoryError, 1, 1500), (MemoryError, 99, 1500)]
    + [(KeyboardInterrupt, 1, size) for size in (1500, 4096)],
)
def test_a_rewrite_that_is_broken_off_loses_nothing(error, failures, largest_buffer, monkeypatch):
    flash = Flash("RP2040", 4096)
    store = flash.switch_on((well_used(NAMES).content, blank_spare(flash.board)))
    store.set_values({"sound": "off"})
    store.limit, errors, write = 0, [error] * failures, _Nvm.__setitem__
    expected = Store(bytearray(flash.memory.content))
    expected.set_values({"sound": "off"})
    expected.save_now(rewrite=True)

    def fail_after_a_write(memory, index, data):
        write(memory, index, data)
        if errors and (index.start or largest_buffer == 4096):
            raise errors.pop()

    with monkeypatch.context() as patch:
        snapshot = importlib.import_module("quadrille.saves.snapshot")
        patch.setattr(snapshot, "bytearray", small_heap(largest_buffer), raising=False)
        patch.setattr(_Nvm, "__setitem__", fail_after_a_write)
        with contextlib.suppress(KeyboardInterrupt):
            store.flush()
        store.save_now()  # as the firmware does when it ends
    assert len(errors) < failures
    assert contents(flash.switch_on()) == contents(expected)


def test_an_hour_a_day_wears_nothing_out_in_ten_years():
    """600 saves a day, with a full library. The chip stands 10,000 erases, the drive 100,000."""
    flash, dice, saves = Flash("SAMD51", 8192), random.Random(1), 0
    store = flash.switch_on((well_used(NAMES, 8192, games=60).content, blank_spare(flash.board)))
    while saves < 6000:
        for _ in play_at_random(store, dice.choice(NAMES), dice, players="first"):
            store.rest(3000)
            saves += 1
    days = saves / 600
    chip, drive = flash.memory.writes / days, max(flash.drive.erases.values()) / days
    print(f"{chip:.1f} erases a day of nvm, and {drive:.1f} of the drive's busiest sector")
    assert 0 < (chip + 1) * 3653 < 10_000  # with one more for plugging it into a computer
    assert 0 < drive * 3653 < 100_000


def test_moves_do_not_come_back_when_a_rewrite_repeats_an_earlier_memory():
    flash = Flash("SAMD51", 1024)
    store = flash.store
    store.set_values({"sound": "on"})
    store.save_now(rewrite=True)
    store.set_values({"sound": "off"})
    store.flush()
    store.set_values({"sound": "on"})
    store.save_now(rewrite=True)
    assert flash.switch_on().values["sound"] == "on"


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("fault", ["missing", "in pieces", "cut short", "on a computer"])
def test_a_file_that_is_not_safe_to_write_is_left_alone(chip, fault):
    flash = Flash(chip, 1024)
    nvm, spare = flash.state()
    spare = {"missing": None, "cut short": spare[:9000]}.get(fault, spare)
    store, warnings = flash.switch_on((nvm, spare)), []
    flash.drive.pieces = 2 if fault == "in pieces" else 1
    flash.circuit.on_computer = fault == "on a computer"
    store.set_sign = lambda word: warnings.append(flash.memory.writes)
    save_game(store, "wild", range(200), result=1)
    assert (flash.state()[1], flash.drive.readonly) == (spare, True)
    assert len(warnings) == (flash.memory.writes if flash.wears else flash.memory.erases) > 0
    assert moves_of(flash.switch_on().read("wild")) == list(range(200))


@pytest.mark.parametrize("chip", CHIPS)
def test_with_no_spare_copy_only_a_press_brings_an_erase(chip):
    flash = Flash(chip, 1024)
    store = flash.store
    flash.circuit.on_computer = True
    save_game(store, "wild", [0])
    writes = flash.memory.writes if flash.wears else None
    for index in range(1, 200):
        store.play(index, index)
        store.flush(after_press=False)
        store.rest(100_000)
    assert flash.memory.writes == writes if flash.wears else flash.memory.erases == 0
    assert store.pending
    store.flush(after_press=True)
    assert moves_of(flash.switch_on().read("wild")) == list(range(200))


def test_the_sample_of_the_spare_file_opens_whole():
    """Never make it again. It holds a copy that a cut left, and moves that were played since."""
    flash = Flash("SAMD51", 8192)
    spare = zlib.decompress((TESTS / "samples/spare-1.bin.zlib").read_bytes())
    store = flash.switch_on((b"\xff" * 8192, spare))
    assert past_games(store) == [("wild", [1, 2, 3], 2)]
    assert moves_of(store.read("paces")) == list(range(100))
