import re
from pathlib import Path

from games import GAMES

LEDGER = Path(__file__).parents[2] / "ledger"
A_GAME = re.compile("|".join(GAMES), re.IGNORECASE)


def test_few_files_name_a_game_outside_its_own():
    """What a game needs goes in ledger/per_game. The rest are words for people, and names that were released."""
    files = [file for file in LEDGER.rglob("*.py") if "migrations" not in file.parts]
    others = [file for file in files if not A_GAME.search(str(file.relative_to(LEDGER)))]
    naming = [str(file.relative_to(LEDGER)) for file in others if A_GAME.search(file.read_text(encoding="utf-8"))]
    assert 0 < len(naming) <= 12, naming
