"""The handheld's program: screens, the match in progress, settings and saves."""
