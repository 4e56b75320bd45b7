"""Decides what each button of a build does."""

from quadrille.app.keys import ARROWS, BACK, HINT, NEXT, OK, PREFERRED, PREVIOUS


def assign_roles(names: list[str]) -> dict[str, str]:
    """The action of each button, for any three or more."""
    spare = [name for name in PREFERRED if name in names]
    if len(spare) > 4 and all(arrow in spare for arrow in ARROWS):
        roles = {arrow: arrow for arrow in ARROWS}
    else:
        pairs = (("up", "down"), ("left", "right"), ("x", "y"), ("a", "c"), (spare[-2], spare[-1]))
        pair = next(pair for pair in pairs if pair[0] in spare and pair[1] in spare)
        roles = {pair[0]: PREVIOUS, pair[1]: NEXT}
    spare = [name for name in spare if name not in roles]
    roles[spare.pop(0)] = OK
    if spare and spare != ["press"]:
        roles[spare.pop(spare[0] == "press")] = BACK
    extras = {"press": OK, "start": BACK, "y": HINT}
    for name in spare:
        roles[name] = extras.get(name, NEXT)
    return roles
