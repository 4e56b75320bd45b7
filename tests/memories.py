"""Short ways to fill a device's memory, and to see what it holds."""

import random

from quadrille.app.play.ending import count_result
from quadrille.app.play.match import Match, SetUp
from quadrille.saves.library import Library
from quadrille.saves.store import Store
from quadrille_sim.memory import Memory


def memory_of(content, size=4096):
    memory = Memory(size=size)
    memory.content[: len(content)] = content
    return memory


def small_heap(largest_buffer):
    """Stands in for `bytearray`."""

    def allocate(size):
        if size > largest_buffer:
            raise MemoryError
        return bytearray(size)

    return allocate


def resume(store, name):
    match = Match(store, name, store.read(name))
    while not match.catch_up():
        pass
    return match


def moves_of(saved):
    return [saved.move(index) for index in range(len(saved))]


def past_games(store):
    """(name, moves, result), newest first."""
    past = Library(store).past
    return [(game.heading.split()[0], moves_of(game.unpack()), game.result) for game in past]


def save_game(store, name, moves, result=0, set_up="two easy 0"):
    """Any moves at all, saved one by one as in play."""
    store.open(name)
    store.start(set_up)
    for index, move in enumerate(moves):
        store.play(index, move)
        store.flush()
    if result:
        store.seek(len(moves), result)
    store.flush()


def play_at_random(store, name, dice, most=40, players="two", level="easy"):
    """Yields the match after each move is saved."""
    match = Match.start(store, name, SetUp(players, level, {}), dice.randrange(1 << 24))
    while match.game.to_move is not None and len(match.game.history) < most:
        match.play(dice.choice(match.game.legal_moves()))
        if match.game.to_move is None:
            count_result(match)
        store.flush()
        yield match


def well_used(names, size=4096, games=30):
    """A memory with a full library, and the menu open."""
    memory, dice = Memory(size=size), random.Random(1)
    store = Store(memory)
    store.set_values({"unfinished": "may go"})
    for number in range(games):
        list(play_at_random(store, names[number % len(names)], dice, players="first"))
    store.open("")
    store.flush()
    return memory
