"""Run as a program, in an installation's environment. It prints a club's answers, as the last line.

`moving_between leave FILE SEED` builds a club and writes its file. `moving_between arrive FILE` starts one from that.
"""

import json
import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.test.utils import setup_test_environment  # noqa: E402

from tests.cast import Cast  # noqa: E402
from tests.ledger.moving.answers import answers_of, space_out_ids  # noqa: E402
from tests.ledger.moving.conftest import run  # noqa: E402
from tests.whole_club import build_whole_club  # noqa: E402


def leave(file, seed):
    space_out_ids(server=1)
    build_whole_club(cast := Cast(), int(seed))
    run("export_club", "hechi", file)
    return answers_of("hechi", cast.owner.token)


def arrive(file):
    space_out_ids(server=2)
    return answers_of("moved", run("import_club", file, "--slug", "moved", "--owner", "newcomer"))


if __name__ == "__main__":
    setup_test_environment()
    run("migrate")
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
