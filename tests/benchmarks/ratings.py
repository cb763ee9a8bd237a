"""Whether the Niugui rating keeps skill in the club, and how well it finds skills that were planted.

uv run python -m tests.benchmarks.ratings
"""

import os
import sys
from math import log
from statistics import correlation, fmean

import django

PLAYERS, SEEDS = 12, range(10)


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from tests.ledger.stats.made_up_play import made_up_rounds, rated

    print(f"{'four equals, one always alone':34} {'mean μ':>8} {'lowest':>8} {'highest':>8}")
    leaked = False
    for wins, count in ((0.3, 10_000), (0.7, 10_000), (0.7, 100_000)):
        rounds = made_up_rounds([0] * 4, count, 1, lone_wins=wins, lone_share=1, draws=0)
        skills = [each.mu for each in rated(rounds).values()]
        print(
            f"{f'winning {wins:.0%} of {count:,} rounds':34} {fmean(skills):8.3f} {min(skills):8.1f} {max(skills):8.1f}"
        )
        leaked |= abs(fmean(skills) - 25) > 1e-6

    print(f"\nCorrelation of μ with {PLAYERS} evenly spaced planted skills: mean and lowest of {len(SEEDS)} clubs")
    for best_wins in (0.75, 0.9):
        # How often a pair with the best player beats one with the worst, in decided rounds with equal partners.
        planted = [log(best_wins / (1 - best_wins)) * step / (PLAYERS - 1) for step in range(PLAYERS)]
        for each_plays in (100, 1000):
            clubs = (rated(made_up_rounds(planted, each_plays * PLAYERS // 4, seed)) for seed in SEEDS)
            found = [
                correlation([planted[each] for each in club], [each.mu for each in club.values()]) for club in clubs
            ]
            print(
                f"{f'best wins {best_wins:.0%}, {each_plays:,} rounds each':34} {fmean(found):8.2f} {min(found):8.2f}"
            )
    sys.exit("Skill leaked." if leaked else 0)


if __name__ == "__main__":
    main()
