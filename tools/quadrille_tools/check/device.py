"""What CircuitPython 9 and 10 both have. tests/emulated compares this with the real thing."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Modules that share a name with one of Python's own, and all that is in them.
MEMBERS = {
    "array": _names("array"),
    "binascii": _names("a2b_base64 b2a_base64 crc32 hexlify unhexlify"),
    "collections": _names("OrderedDict deque namedtuple"),
    "gc": _names("collect disable enable isenabled mem_alloc mem_free"),
    "io": _names("BytesIO IOBase StringIO open"),
    "json": _names("dump dumps load loads"),
    "math": _names(
        "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite "
        "isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc"
    ),
    "micropython": _names("const"),
    "os": _names(
        "chdir getcwd getenv listdir mkdir remove rename rmdir sep stat statvfs sync uname "
        "unlink urandom utime"
    ),
    "random": _names("choice getrandbits randint random randrange seed uniform"),
    "re": _names("compile match search sub"),
    "struct": _names("calcsize pack pack_into unpack unpack_from"),
    "sys": _names(
        "argv byteorder exit implementation maxsize modules path platform stderr stdin stdout "
        "version version_info"
    ),
    "time": _names("localtime mktime monotonic monotonic_ns sleep struct_time time"),
    "traceback": _names("format_exception print_exception"),
}

BUILTINS = _names(
    "ArithmeticError AssertionError AttributeError BaseException BrokenPipeError ConnectionError "
    "EOFError Ellipsis Exception FutureWarning GeneratorExit ImportError IndentationError "
    "IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError NotImplementedError "
    "OSError OverflowError ReloadException RuntimeError StopAsyncIteration StopIteration "
    "SyntaxError SystemExit TimeoutError TypeError UnicodeError ValueError Warning "
    "ZeroDivisionError abs all any bin bool bytearray bytes callable chr classmethod compile "
    "complex delattr dict dir divmod enumerate eval exec filter float frozenset getattr globals "
    "hasattr hash help hex id input int isinstance issubclass iter len list locals map max "
    "memoryview min next object oct open ord pow print property range repr reversed round set "
    "setattr slice sorted staticmethod str sum super tuple type zip"
)

_TEXT = _names(
    "center count endswith find format index isalpha isdigit islower isspace isupper join lower "
    "lstrip partition replace rfind rindex rpartition rsplit rstrip split splitlines startswith "
    "strip upper"
)
_BYTES = _TEXT | _names("decode fromhex hex")
METHODS = {
    "str": _TEXT | _names("encode"),
    "bytes": _BYTES,
    "bytearray": _BYTES | _names("append extend"),
    "array": _names("append extend"),
    "list": _names("append clear copy count extend index insert pop remove reverse sort"),
    "tuple": _names("count index"),
    "int": _names("bit_length from_bytes to_bytes"),
    "float": _names(""),
}
