"""How positions look, as lists of shapes, and how picked squares become moves."""
