"""Nothing is lost: not to a power cut, a full memory or whatever else was in it."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memories import (
    memory_of,
    moves_of,
    past_games,
    play_at_random,
    resume,
    save_game,
    small_heap,
    well_used,
)
from quadrille.app.play.match import Match, SetUp
from quadrille.app.play.progress import tally
from quadrille.games import NAMES
from quadrille.games.base import Game
from quadrille.saves import snapshot, squeeze
from quadrille.saves.library import Library
from quadrille.saves.log import entries
from quadrille.saves.store import HEADER, MOVES, Store, make_entry, pair
from quadrille_sim.circuit import Circuit
from quadrille_sim.loading import load_game, save_waiting
from quadrille_sim.memory import Memory
from quadrille_tools.check.fixture import Handheld
from quadrille_tools.records import move_texts
from support import CHAIN, GAMES, MONO, TESTS, THREE_BUTTONS, position, vector

OPENINGS = {
    "paces": "c3 d4 d1",
    "five_marks": "Ec3 Ed5 Ee4 Oc3",
    "wild": "Xb2",
    "hold_that_line": "c1-a3 c1-c4",
    "borromeo": "m13 a1",
}


def latest(store):
    return Library(store).games


def contents(store):
    games = {name: (game.set_up, bytes(game.data), game.at) for name, game in latest(store).items()}
    values = {key: value for key, value in store.values.items() if key != "library"}
    return values, games, store.current, past_games(store)


def test_switching_off_keeps_every_game_with_its_undo_history(handheld):
    memory = Memory()
    user = handheld(THREE_BUTTONS, memory=memory)
    for name, moves in OPENINGS.items():
        user.new_game(name)
        user.play(moves)
        user.choose("Undo")
        user = handheld(THREE_BUTTONS, memory=memory)
        assert move_texts(user.game) == moves.split()[:-1]
        user.choose("Redo")
        user.choose("Menu")
    user = handheld(THREE_BUTTONS, memory=memory)
    for name, moves in OPENINGS.items():
        user.choose(user.rows[NAMES.index(name)][0])
        user.choose("Continue")
        assert move_texts(user.game) == moves.split()
        user.choose("Menu")
    assert memory.erases == 0


def test_start_up_writes_nothing_even_if_the_computer_moves(handheld):
    blank, saved = Memory(), Memory()
    load_game(saved, position("paces", "c3"), "first")
    writes = saved.writes
    handheld(MONO, memory=blank)
    assert len(handheld(MONO, memory=saved).game.history) == 2
    assert (blank.writes, saved.writes) == (0, writes)


def test_the_tally_counts_a_game_once_and_survives(handheld):
    memory = Memory()
    user = handheld(MONO, memory=memory)
    user.new_game("wild", "second", "hard")
    for _ in range(2):
        game = user.game
        while game.to_move is not None:
            user.play(game.legal_moves()[0])
        user.choose("Undo")
        user.choose("Redo")
        user = handheld(MONO, memory=memory)
        user.act("ok")
        user.choose("Play again")
    user.choose("New")
    user.go_to("Tally")
    assert "Tally > 0W 2L 0D" in user.text


def cuts(old, new):
    """The memory after a power cut at each byte of an append."""
    differing = [index for index in range(len(new)) if old[index] != new[index]]
    return [memory_of(new[:cut] + old[cut:]) for cut in range(differing[0], differing[-1] + 1)]


@pytest.mark.parametrize("sample", ["nvm-1.bin", "nvm-1-library.bin"])
def test_a_cut_at_any_byte_of_a_save_loses_only_that_save(sample):
    memory = memory_of((TESTS / "samples" / sample).read_bytes())
    store = Store(memory)
    changes = [
        lambda: store.open("chess"),
        lambda: store.start("two easy 0 " + "long=yes " * 30),
        lambda: store.play(0, 65535),
        lambda: store.play(1, 7),
        lambda: store.seek(1),
        lambda: store.seek(2, result=1),  # which adds it to the library
        lambda: store.play(1, 8),
        lambda: store.start("two easy 1"),  # and so does this
        lambda: store.set_values({"theme": "normal"}),
    ]
    shelved = len(past_games(store))
    for change in changes:
        before, old = contents(store), bytes(memory.content)
        change()
        store.flush()
        for number, torn in enumerate(cuts(old, bytes(memory.content))):
            revived = Store(torn)
            assert contents(revived) == before
            if number % 5 == 1:
                revived.set_values({"sound": "off"})  # and saving goes on from there
                assert revived.save_now()
                assert contents(Store(torn))[1:] == before[1:]
        assert contents(Store(memory)) == contents(store)
    assert (memory.erases, len(past_games(store))) == (0, shelved + 2)


@pytest.mark.parametrize("sample", ["nvm-1.bin", "nvm-1-library.bin"])
def test_a_cut_at_any_byte_of_a_rewrite_leaves_a_beginning_of_everything(sample):
    memory = memory_of((TESTS / "samples" / sample).read_bytes())
    store = Store(memory)
    save_game(store, "wild", [1, 2, 3], result=2)
    whole = contents(store)
    assert store.save_now(rewrite=True)
    assert contents(Store(memory)) == whole
    for cut in [*range(store.end + 1), *range(store.limit, len(memory))]:
        values, games, _, past = contents(Store(memory_of(memory.content[:cut])))
        assert values.items() <= whole[0].items()
        assert all(whole[1][name][1].startswith(games[name][1]) for name in games)
        assert past == whole[3][: len(past)]
        assert cut < store.end or (values, games) == whole[:2]


@pytest.mark.parametrize("largest_buffer", [4096, 300])
def test_a_cut_at_any_byte_of_a_squeeze_leaves_a_state_that_was_played_through(
    monkeypatch, largest_buffer
):
    """The chip erases its whole sector and writes it from the start, however little changes."""
    memory = Memory(size=768)
    store = Store(memory)
    for number in range(3):
        save_game(store, "wild", [number, 7, 8], result=1)
    assert store.save_now(rewrite=True)
    store.set_values({"theme": "contrast"})
    save_game(store, "paces", range(10))
    store.play(6, 99)  # which must not be joined to the run before it
    store.seek(5)
    store.open("borromeo")
    store.start("two easy 0 " + "long=yes " * 30)  # which takes two entries
    store.flush()
    while store.end + len(store.pending) <= store.limit:
        store.flush()
        store.play(len(store.game), 1000 + len(store.game))
    log, whole = memory.content[: store.end] + store.pending, contents(store)
    earlier = [contents(Store(log[:end]))[:3] for _, _, end in entries(log, len(HEADER))]

    monkeypatch.setattr(squeeze, "bytearray", small_heap(largest_buffer), raising=False)
    assert squeeze.rewrite(store)
    assert (contents(Store(memory)), Store(memory).limit) == (whole, store.limit)
    for cut in [*range(store.end + 1), *range(store.limit, len(memory))]:
        torn = memory_of(memory.content[:cut], len(memory))
        revived = Store(torn)
        found = contents(revived)
        assert found[:3] in earlier or found[:3] == ({}, {}, "")
        assert cut < store.end or found[:3] == whole[:3]
        assert found[3] == whole[3][: len(found[3])]
        if cut % 16 == 5:  # and saving goes on from there
            revived.set_values({"sound": "off"})
            assert revived.save_now()
            assert contents(Store(torn))[1:] == found[1:]


def test_the_longest_games_all_fit_together_and_erases_are_rare():
    memory, moves = Memory(), 0
    longest = {game["game"]: game for game in sorted(GAMES, key=lambda game: len(game["movers"]))}
    store = Store(memory)
    for name, game in [*longest.items()] * 3:
        match = Match.start(store, name, SetUp("two", "easy", game["options"]), 0)
        for text in game["moves"].split():
            match.play(match.game.move_from_text(text))
            store.flush()
            moves += 1
    newest = {name: played for name, played, _ in reversed(past_games(Store(memory)))}
    for name, game in longest.items():
        assert newest[name] == position(name, game["moves"], **game["options"]).history
    assert 0 < memory.erases <= moves // 75  # with the library as full as such games make it


def test_a_game_too_long_for_the_memory_says_so_and_plays_on(handheld):
    memory, game = Memory(size=256), vector("borromeo", size=9)
    user, moves, said = handheld(MONO, memory=memory), game["moves"].split(), []
    user.new_game("borromeo", options={"size": 9})
    for text in moves:
        user.play(text)
        said += [user.text] if "Memory full" in user.text else []
    assert user.game.to_move is None
    kept = move_texts(handheld(MONO, memory=memory).game)
    assert kept == moves[: len(kept)]
    assert len(said) == 1
    assert f"saved to move {len(kept)}" in said[0]


@pytest.mark.parametrize(
    "content",
    [bytes(4096), random.Random(1).randbytes(4096), b"PQd", HEADER + b"\x09junk"],
)
def test_foreign_contents_give_a_clean_start_and_are_replaced(handheld, content):
    memory = memory_of(content)
    user = handheld(MONO, memory=memory)
    assert (user.screen, memory.writes) == ("games", 0)
    user.new_game("wild")
    user.play("Xb2")
    assert move_texts(handheld(MONO, memory=memory).game) == ["Xb2"]


def test_a_saved_game_that_this_firmware_lacks_is_kept(handheld):
    memory = Memory()
    store = Store(memory)
    store.open("chess")
    store.start("two easy 0")
    store.play(0, 1234)
    store.flush()
    user = handheld(MONO, memory=memory)
    user.new_game("wild")
    user.device.firmware.shell.store.save_now(rewrite=True)
    assert Store(memory).read("chess").move(0) == 1234


_WORDS = st.sampled_from(
    [*NAMES, "two", "first", "demo", "easy", "0", "-1", "size=9", "size=x", "name=1", "size=\u00b2",
     "=", "\n", "theme=9", "started=x", "tally.wild.easy=1", "brightness=0"]
)  # fmt: skip
_PAYLOADS = st.binary(max_size=8) | st.lists(_WORDS, max_size=5).map(lambda w: " ".join(w).encode())


@given(
    st.sampled_from(NAMES),
    st.lists(st.tuples(st.integers(0, 6), _PAYLOADS), max_size=6),
    st.binary(),
)
def test_any_log_opens_without_a_fault(name, entries, tail):
    entries = [(2, name.encode()), (3, b"two easy 0"), *entries]
    log = b"".join(make_entry(kind, payload) for kind, payload in entries)
    user = Handheld(MONO, memory=memory_of(HEADER + log + tail))
    for action in ("ok", "ok", "back", "right", "ok"):
        user.act(action)
    assert user.screen != "fault"


@given(st.lists(st.tuples(st.integers(0, 700), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_never_invents_a_move(flips):
    memory = memory_of((TESTS / "samples/nvm-1.bin").read_bytes())
    whole = latest(Store(memory))
    for index, value in flips:
        memory.content[index] = value
    for name, game in latest(Store(memory)).items():
        assert whole[name].data.startswith(game.data)


def test_the_sample_of_format_1_opens_whole():
    """Never make it again: it must open in every release. Each game has a move undone."""
    store = Store(memory_of((TESTS / "samples/nvm-1.bin").read_bytes()))
    expected = (TESTS / "samples/nvm-1.txt").read_text().splitlines()
    for line in expected:
        name, *moves = line.split()
        store.open(name)
        match = resume(store, name)
        assert len(match.game.history) == len(moves) - 1
        assert match.step(1)
        assert move_texts(match.game) == moves
    assert len(expected) == 5
    assert (store.current, store.values["theme"]) == ("borromeo", "contrast")
    assert tally(store, "wild", "hard") == [0, 3, 1]


@pytest.mark.parametrize("size", [40, 256, 1024])
def test_whatever_is_said_to_be_saved_comes_back(size):
    memory, dice, promised, warnings = Memory(size=size), random.Random(size), {}, set()
    store = Store(memory)
    for name in ("paces", "borromeo", "hold_that_line", "five_marks", "paces", "borromeo"):
        store.open("")
        for match in play_at_random(store, name, dice, 450 if size > 999 else 90, "first"):
            warning, history = match.save_warning(), match.game.history
            warning = "" if "nearly full" in warning else warning
            warnings.add(warning[:11])
            if "not saved" in warning:
                promised.pop(name, None)
            else:
                promised[name] = history[: int(warning.split()[-1]) if warning else None]
            saved = latest(Store(memory))
            assert {each: moves_of(saved[each]) for each in promised} == promised
            assert store.save_now() <= (not warning)
        if match.game.to_move is None:  # a finished game may make way
            promised.pop(name, None)
    assert "Memory full" in warnings


def test_unknown_and_senseless_entries_are_skipped_and_the_unknown_are_kept():
    unknown = make_entry(99, b"from a later release")
    log = HEADER + make_entry(2, b"wild") + make_entry(3, b"two easy 0") + unknown
    memory = memory_of(log + make_entry(MOVES, pair(9)) + make_entry(MOVES, pair(0) + pair(4)))
    for _ in range(2):
        store = Store(memory)
        assert moves_of(store.read("wild")) == [4]
        assert store.save_now(rewrite=True)
        assert memory.content.count(unknown) == 1


@pytest.mark.parametrize("answer", ["Keep, play unsaved", "Erase them"])
def test_a_newer_format_is_erased_only_if_the_player_says_so(handheld, answer):
    memory = memory_of(b"PQd\x02 and so on")
    before, user = bytes(memory.content), handheld(MONO, memory=memory)
    user.choose(answer)
    user.new_game("wild")
    user.play("Xb2")
    erased = answer == "Erase them"
    assert user.device.match.save_warning() == ("" if erased else "Game not saved")
    assert user.device.firmware.shell.store.save_now() == erased
    assert (memory.content != before) == erased
    user.choose("Menu")
    assert user.screen == "games"
    assert handheld(MONO, memory=memory).screen == ("games" if erased else "question")


def test_a_rewrite_that_finds_no_heap_waits_and_says_so(monkeypatch):
    memory = Memory(size=256)
    store = Store(memory)
    moves = play_at_random(store, "borromeo", random.Random(1))
    match = next(moves)

    def no_heap(*arguments):
        raise MemoryError

    for way in (snapshot, squeeze):
        monkeypatch.setattr(way, "rewrite", no_heap)
    list(moves)
    assert (match.save_warning(), store.save_now()) == ("Last moves not saved yet", False)
    monkeypatch.undo()
    assert 20 < len(Store(memory).read("borromeo")) < 40
    store.rest(1000)
    assert match.save_warning() == ""
    assert moves_of(Store(memory).read("borromeo")) == match.game.history


@pytest.mark.parametrize(("largest_buffer", "erases"), [(4096, 1), (3000, 2), (300, 16)])
def test_a_heap_that_is_cut_up_gives_the_same_snapshot(monkeypatch, largest_buffer, erases):
    whole, cut_up = well_used(NAMES), well_used(NAMES)
    assert snapshot.rewrite(Store(whole))
    monkeypatch.setattr(snapshot, "bytearray", small_heap(largest_buffer), raising=False)
    before = cut_up.erases
    assert snapshot.rewrite(Store(cut_up))
    assert cut_up.content == whole.content
    assert 0 < cut_up.erases - before <= erases


def test_a_move_that_cannot_be_saved_beside_the_board_takes_its_place(handheld, monkeypatch):
    user = handheld(MONO)
    user.new_game("five_marks", "first", "hard")
    shell, rewrite = user.device.firmware.shell, snapshot.rewrite

    def only_without_the_board(store):
        if shell.routes[-1].mode:
            raise MemoryError
        return rewrite(store)

    monkeypatch.setattr(snapshot, "rewrite", only_without_the_board)
    for _ in range(3):
        shell.store.limit = 0  # the log is full, and no squeeze helps
        user.play(user.game.legal_moves()[0])
        assert "saved" not in user.text and "Low memory" not in user.text
    moves = user.game.history
    user.power_cycle()
    assert user.game.history == moves and len(moves) == 6


def test_a_player_who_pauses_meets_rewrites_only_in_the_pauses():
    memory = well_used(NAMES)
    store, dice, calm = Store(memory), random.Random(2), 0
    erases = memory.erases
    for name in NAMES * 3:
        for _ in play_at_random(store, name, dice):
            assert memory.erases == erases + calm
            store.rest(2000)
            assert memory.erases == erases + calm
            store.rest(3000)
            calm = memory.erases - erases
    assert 0 < calm <= 3


@pytest.mark.parametrize("blank", [b"\xff", b"\0"])
def test_a_memory_that_wears_is_read_once_and_written_rarely(blank):
    """With no spare file, it gathers moves."""
    memory = memory_of(blank * 8192, 8192)
    store = Store(memory, wears=True)
    for match in play_at_random(store, "borromeo", random.Random(1), 175):
        assert (
            len(match.game.history) - len(Store(bytes(memory.content)).read("borromeo") or ()) < 16
        )
    assert memory.writes <= 12
    store.save_now()
    memory.reads = 0
    revived = Store(memory, wears=True)
    assert moves_of(revived.read("borromeo")) == match.game.history
    assert squeeze.rewrite(revived)
    assert memory.reads == 1  # an ESP32 loads all of its memory for any read


def test_a_memory_that_wears_is_written_on_leaving_a_game_or_the_simulator(handheld):
    memory = Memory()
    user = handheld("pybadge", memory=memory, on_computer=True)
    user.new_game("wild")
    user.play("Xb2")
    assert Store(memory).read("wild") is None
    save_waiting(user.device)
    user.play("Oa1")
    user.choose("Menu")
    assert len(Store(memory).read("wild")) == 2


def test_a_demo_is_not_saved_and_does_not_say_so(handheld):
    user = handheld(MONO)
    user.choose("Paces")
    user.choose("Demo")
    assert user.game.history
    assert "saved" not in user.text
    assert Store(user.nvm).read("paces") is None


def test_a_save_whose_replay_raises_can_be_replaced(handheld, monkeypatch):
    memory = Memory()
    load_game(memory, position("wild", "Xb2"))

    def no_heap(game, move):
        raise MemoryError

    monkeypatch.setattr(Game, "is_legal", no_heap)
    user = handheld(MONO, memory=memory)
    assert user.screen == "fault"
    user.device.press("a")
    user.device.settle()
    user.new_game("wild")
    assert user.game.history == []
    assert len(past_games(Store(memory))[0][1]) == 1


def test_rules_that_raise_as_a_save_is_opened_are_reported(handheld, monkeypatch, capsys):
    memory = Memory()
    load_game(memory, position("wild", "Xb2"))

    def slip(game, name, options):
        raise ValueError("a slip in set_up")

    monkeypatch.setattr(Game, "__init__", slip)
    assert handheld(MONO, memory=memory).device.screen is None
    assert "a slip in set_up. Games are saved." in capsys.readouterr().out


def test_a_past_game_whose_options_are_gone_says_so(handheld):
    memory = Memory()
    store = Store(memory)
    store.set_values({"library": "0"})
    save_game(store, "paces", [1], 1, "two easy 0 size=99")
    store.open("")
    store.flush()
    user = handheld(MONO, memory=memory)
    user.choose("Library")
    user.act("ok")
    assert "Options changed" in user.text
    user.choose("Back")
    assert user.screen == "library"


def test_a_save_that_the_rules_now_refuse_is_not_cut_short(handheld):
    memory = Memory()
    save_game(Store(memory), "wild", [*position("wild", "Xb2").history, 999, 5], 0, "first easy 0")
    user = handheld(MONO, memory=memory)
    user.act("ok")
    assert len(user.game.history) == 2
    assert past_games(Store(memory))[0][1][1:] == [999, 5]


def test_a_long_replay_shows_progress_and_back_leaves_it(handheld, monkeypatch):
    played, play, ticks = [], Game.play, Circuit.ticks
    game = position("borromeo", CHAIN[:40], size=13)
    monkeypatch.setattr(Game, "play", lambda game, move: played.append(play(game, move)))
    monkeypatch.setattr(Circuit, "ticks", lambda circuit: ticks(circuit) + 30 * len(played))
    user = handheld(MONO, record=game)
    user.choose("New")
    user.device.circuit.set_button("a", True)
    while "Replaying" not in user.text:
        assert user.game is None
        user.device.run_for(1)
    user.device.circuit.set_button("a", False)
    user.act("back")
    assert user.screen == "set_up"
    user.choose("Continue")
    assert user.game.history == game.history


@pytest.mark.parametrize("largest_buffer", [4096, 700])
def test_a_long_game_is_saved_without_the_heap_for_a_snapshot(monkeypatch, largest_buffer):
    memory = well_used(NAMES)
    store = Store(memory)
    store.save_now(rewrite=True)

    def no_heap(store):
        raise MemoryError

    monkeypatch.setattr(snapshot, "rewrite", no_heap)
    monkeypatch.setattr(squeeze, "bytearray", small_heap(largest_buffer), raising=False)
    moves = play_at_random(store, "borromeo", random.Random(1), 350)
    match, past, erases = next(moves), past_games(store), memory.erases
    for match in moves:
        assert match.save_warning() == ""
    assert moves_of(Store(memory).read("borromeo")) == match.game.history
    assert (len(match.game.history), past_games(Store(memory))) == (350, past)
    assert 0 < memory.erases - erases <= 6
