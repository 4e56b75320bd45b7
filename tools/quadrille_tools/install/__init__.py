"""Puts a bundle in a folder, on a mounted drive or on a board at a serial port."""
