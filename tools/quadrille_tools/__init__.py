"""The `quadrille` command: everything that runs on the desktop, the simulator apart."""
