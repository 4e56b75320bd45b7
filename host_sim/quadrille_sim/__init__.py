"""The desktop simulator: the unchanged firmware, on virtual pins, buses and panels."""
