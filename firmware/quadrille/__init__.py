"""Pocket Quadrille: Sid Sackson's pencil games, for CircuitPython and CPython alike."""
