from tests.refereed import seeded_shuffle  # noqa: F401
