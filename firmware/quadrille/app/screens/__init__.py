"""One module a screen, loaded by `shell.go(name)` and dropped when it is left."""
