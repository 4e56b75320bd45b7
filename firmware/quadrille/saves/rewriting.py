"""Chooses how to make room in a full log."""

import gc

from quadrille import loader
from quadrille.saves.store import Store


def rewrite(store: Store) -> None:
    """A snapshot frees the most, but a squeeze needs far less heap."""
    gc.collect()
    ways = [_snapshot, _squeeze, _squeeze]  # the last, after making room
    if not loader.has_room(loader.FOR_A_SNAPSHOT):
        ways = ways[1:] + ([_snapshot] if store.pending else [])
    for way in ways:
        try:
            with loader.Briefly():
                if way(store):
                    return
        except MemoryError:
            loader.forget_extras()


def _snapshot(store: Store) -> bool:
    from quadrille.saves import snapshot

    return snapshot.rewrite(store)


def _squeeze(store: Store) -> bool:
    from quadrille.saves import squeeze

    return squeeze.rewrite(store)
