"""Opens the opponents' data files, which stay in flash beside this module."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader


def open_table(name: str) -> "BufferedReader":
    return open(__file__[: -len("tables.py")] + name, "rb")
