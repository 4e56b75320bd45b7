"""Display, buttons, sound and memory, built from a board's data. Only this knows pins."""
