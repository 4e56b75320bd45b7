"""What the action bar offers in play, and what each action does that closes it."""

from quadrille.app.play.mode import LOOK, ZOOM
from quadrille.app.shell.keys import HINT
from quadrille.app.shell.screen import Route
from quadrille.games import lesson_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.app.play.play import Play


def on_offer(play: "Play") -> list[str]:
    rules = ["rules"] if lesson_path(play.game.name) else []
    review = ["review"] if play.match.saved.at and not play.is_live() else []
    if play.is_browsing():
        first = review + ["again"] if play.game.to_move is None else ["play"] + review
        return first + [ZOOM, LOOK] + rules + ["menu"]
    hint = [HINT] if play.is_picking() else []
    return ["undo", "redo"] + hint + [ZOOM, LOOK] + rules + review + ["new", "menu"]


def take(play: "Play", action: str) -> None:
    shell, match, name, played = play.shell, play.match, play.game.name, len(play.game.history)
    if action == "play":
        play_on(play, played)
    elif action == "rules":
        shell.push(Route("lesson", name=name))
    elif action == "review":
        from .moves_made import review_route

        shell.push(review_route(match, play.route))
    elif action == "again":
        from .afterwards import what_next

        shell.push(what_next(shell, match))
    else:
        from .starting import routes_to_set_up

        routes = routes_to_set_up(name)
        shell.start_over(routes if action == "new" else routes[:1])


def play_on(
    play: "Play",
    played: int,
    better: int | None = None,
    review: Route | None = None,
    agreed: bool = False,
) -> None:
    """From the position after so many moves, with a `better` move lit.

    A player who has not `agreed` to give up a game in progress for it goes back to the `review`.
    """
    if play.is_browsing() and not agreed:
        from .starting import ask_to_give_up

        yes = {"played": played, "better": better, "agreed": True}
        if question := ask_to_give_up(play.shell.store, play.game.name, "Yes, play this", yes):
            if review:
                play.shell.push(review)
            play.shell.push(question)
            return
    play.match.go_to(played)
    play.match.play_from_here()
    play.board.new_position()
    if better is not None and play.is_picking():
        play.hint(better, "Better: play here")
