"""Random rounds of Niugui."""

from games.cards import DECK
from games.niugui.rules import Rules
from games.niugui.turns import Position, deal


def play_out(chance, rules, sitting_out=()):
    """A round by moves, and the position before each move and after the last."""
    hands = [list(hand) for hand in deal(chance.sample(DECK, 54), chance.randrange(4))]
    for seat in sorted(sitting_out):
        hands.insert(seat, None)
    positions, moves = [Position.start(hands, Rules.of(rules))], []
    while (position := positions[-1]).turn is not None:
        plays = position.legal_plays()
        passes = position.may_pass and (not plays or chance.random() < 0.25)
        moves.append({"seat": position.turn, "cards": [] if passes else list(chance.choice(plays).cards)})
        positions.append(position.move(**moves[-1]))
    return {"hands": hands, "moves": moves, "sitting_out": list(sitting_out)}, positions
