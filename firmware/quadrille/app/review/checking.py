"""Assesses a review's moves in the background, beginning with the one that is wanted."""

from quadrille.opponents.assessment import DEVICE_EFFORTS, appraiser, assess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.app.review.review import Review
    from quadrille.opponents.assessment import Standing

_RETRIES_OF_A_MOVE = 2  # when memory runs out. After more, a move is skipped


def check_moves(review: "Review") -> "Iterator[None]":
    """Until all are done; or, with the board unloaded, until the one that is awaited is."""
    shell, findings, made = review.shell, review.findings, review.made
    is_aside = shell.screen is shell.job
    copy = review.lend_game() if is_aside else made.game_after(0)
    # Before the search's code is loaded, the heap has the large pieces that a long game needs.
    yield from made.steps_to(copy, findings.next_waiting(review.wanted()))
    appraise = appraiser(made.name)
    known: dict[int, Standing] = {}
    awaited = is_aside and findings.waiting(review.wanted())
    while findings.left and not (awaited and not findings.waiting(review.wanted())):
        index = findings.next_waiting(review.wanted())
        if review.route.shortages > _RETRIES_OF_A_MOVE:
            findings.skip(index)
            return
        yield from made.steps_to(copy, index)
        known = {at: known[at] for at in known if index <= at <= index + 1}
        steps = assess(copy, made.move(index), appraise, DEVICE_EFFORTS, known)
        try:
            while index == findings.next_waiting(review.wanted()):
                yield next(steps)
            made.go_to(copy, index)  # the player has gone elsewhere, in mid-search
        except StopIteration as end:
            better, proved = end.value
            findings.add(index, proved, better)
            for at in known:
                findings.worths[at] = known[at][0]
            shell.stale = True
