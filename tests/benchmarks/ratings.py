"""Whether the Niugui rating keeps skill in the club, and how well it finds skills that were planted.

uv run python -m tests.benchmarks.ratings
"""

import os
import sys
from random import Random
from statistics import correlation, fmean

import django

PLAYERS, SPREAD, SEEDS = 12, 0.35, range(10)


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from tests.ledger.stats.made_up_play import made_up_rounds, rated

    print(f"{'four equals, one always alone':34} {'mean μ':>8} {'lowest':>8} {'highest':>8}")
    leaked = False
    for wins, count in ((0.3, 10_000), (0.7, 10_000), (0.7, 100_000)):
        rounds = made_up_rounds([0] * 4, count, 1, lone_wins=wins, lone_share=1, draws=0)
        skills = [each.mu for each in rated(rounds).values()]
        print(f"{f'winning {wins:.0%} of {count:,} rounds':34} {fmean(skills):8.3f} {min(skills):8.1f} {max(skills):8.1f}")
        leaked |= abs(fmean(skills) - 25) > 1e-6

    print(f"\n{f'{PLAYERS} planted skills, {len(SEEDS)} clubs':34} {'mean r':>8} {'lowest':>8}")
    for each_plays in (100, 300, 1000):
        found = []
        for seed in SEEDS:
            chance = Random(-seed - 1)
            planted = [chance.gauss(0, SPREAD) for _player in range(PLAYERS)]
            skills = rated(made_up_rounds(planted, each_plays * PLAYERS // 4, seed))
            found.append(correlation([planted[person] for person in skills], [each.mu for each in skills.values()]))
        print(f"{f'after {each_plays:,} rounds each':34} {fmean(found):8.2f} {min(found):8.2f}")
    sys.exit("Skill leaked." if leaked else 0)


if __name__ == "__main__":
    main()
