"""What outlasts a power cut: settings and games, as a log in non-volatile memory.

The memory, format 1
--------------------

The memory starts with `PQd` and the version, 1, as a byte. A log of entries follows, until erased
bytes, 0xFF. Numbers are two bytes, low first, and text is UTF-8.

An entry is its payload's length (1 byte), its kind (1 byte), the payload, and the low 15 bits of
the CRC-32 of those three. Its last byte is thus never 0xFF, and an unfinished entry never passes.

Each kind of entry, with its payload and its meaning:

    1                 `key=value` lines. Sets values
    2                 A game's name, or nothing. Opens that game, or the menu. Kinds 3, 4, 5 and
                      8 concern the open game
    3                 `PLAYERS LEVEL SEED key=value...`. Starts it anew. PLAYERS is `first` or
                      `second`, the person's seat, or `two`. LEVEL is `easy`, `medium`, `hard`,
                      or `rung` and a number. The game that it replaces joins the library, if it
                      has moves and no result
    4                 An index, then moves. Replaces its moves from that index on; all are then
                      played
    5                 An index, and perhaps two bytes. How many of its moves are played; the
                      rest can be redone. The first byte is a result: 1 or 2 for the winner, 3
                      for a draw. The game then joins the library, unless the second byte is 1
    8                 A count, and three bytes. For an owner's game, a checksum of how that many
                      moves were spelt: see `spelling.py`
    43                255 bytes. The beginning of the next entry's payload, where that is longer

A rewrite packs the library at the far end of the memory, newest first, in entries of two more
kinds:

    6                 A heading: `GAME PLAYERS LEVEL key=value...`. Headings are numbered from
                      0, as they come
    7                 A byte each for its heading, its result or 0, and the bits in a move; the
                      number of moves; the moves, lowest bit first; and any payload of kind 8

Moves are the rules' own ints, so renumbering a built-in game's moves takes a new version and a
migration. Values, games and kinds of entry that a firmware does not know are skipped and kept,
though a rewrite moves such entries to the log's end.

Release 0.1.0 reads the settings and every game's latest from this memory, as far as any entry of
kind 43.

Values
------

    brightness, theme, sound, warnings
                      The settings
    started           The number of games begun
    choice.GAME       The last set-up, as in kind 3
    read.GAME         Set once its rules were opened
    tally.GAME.LEVEL  Wins, losses and draws
    ladder.GAME       How many rungs lie below the player's, the highest that was beaten, and
                      the losses on this one
    counted.GAME      The seed of the last game counted
    puzzles.GAME      The stamp of its puzzles, then numbers whose bits say which are solved
    library           Where the packed games start, or 0 while all are in the log
    room              `short`, if the last rewrite left under an eighth free
    unfinished        The player's answer: `kept` or `may go`
    touch             A touch screen's calibration: the chip's x and y at each of three crosses
    fault             The last crash: up to five calls and the error, with tabs between
    copy              The stamp of a spare copy that was put back, so that it is never put back
                      over newer play
    ring              A number that makes each rewritten memory differ from all earlier ones

Writing
-------

An RP2040 or RP2350 can write erased bytes without an erase, so each move appends 8 bytes, or 17
in an owner's game. A log with under 128 bytes left is rewritten after 3 s without a press. With
no spare copy, it is rewritten straight after a press instead.

There are two ways to rewrite. `snapshot.py` builds the memory anew, and needs about 25 KB of
heap. If that has no piece as large as the memory, it writes several, at an erase each. With less
heap, `squeeze.py` only joins the runs of moves at the log's end, which it has done on the emulated
Pico with 4.5 KB free. If neither can save a move, the shell drops the screen to make room.

The SAMD51 and the ESP32 erase their whole memory at every write. There, each move goes to the
ring in the spare file, and `nvm` is written only at a rewrite, after a crash, and when a computer
is attached.

The spare file, format 1
------------------------

The installer makes `quadrille/spare.bin`: 12 KB for an RP2040 or RP2350, and 144 KB for other
chips. Closing or growing a file would rewrite the drive's tables, and a cut then could cost the
whole drive. So the firmware writes this one in place, and keeps it open until a computer supplies
the power. It uses the file only if that is in one piece, and never writes to its first or last 4
KB, which may share an erase sector with other files.

The file is written in blocks of 512 bytes. Numbers are low byte first. These are the parts of a
block, each after its size in bytes:

    2                 Where the block's page starts in the memory
    2                 The page's length, up to 496
    4                 The stamp: a CRC-32 of a whole memory
    4                 A serial number, or 0 in the copy
    496               The page
    4                 The CRC-32 of all the above

The copy starts at byte 4,096. It is the memory as it will be after an erase, and its stamp is its
own. It is written before the erase, and its first block is zeroed afterwards. So a whole copy at
start-up means that the power was cut.

The ring follows, with a slot in every 4 KB. Each save writes the log's last page to the next slot
that holds nothing needed. Its stamp is that of `nvm`, and at start-up the newest version of each
page with that stamp is laid over `nvm`.

`pull` reads the file along with `nvm`. `restore` sets `copy` and `ring` if anything in the file
could come back over what it restores.

`tests/device/test_power_cuts.py` cuts the power in every write and erase, on each kind of chip.
`tests/emulated/test_power_cuts_on_pico.py` does so across a rewrite on real CircuitPython, and
checks that only `nvm` and the file's own sectors are erased. The ring has run only in the
simulator.
"""
