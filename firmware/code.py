"""Starts Pocket Quadrille. CircuitPython runs this file at power-on."""

from quadrille.app.main import main

main("/quadrille/board.json")
