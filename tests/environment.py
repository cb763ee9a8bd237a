"""Loaded before Django's settings, so that no test touches the user's own data folder or broker."""

import atexit
import os
import shutil
import tempfile

data_dir = tempfile.mkdtemp(prefix="niutally-tests-")
atexit.register(shutil.rmtree, data_dir, ignore_errors=True)

for name in [name for name in os.environ if name.startswith("NIUTALLY_") and not name.startswith("NIUTALLY_TEST_")]:
    del os.environ[name]
os.environ.pop("REDIS_URL", None)
# The tests start many servers, and each would compile Django afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["NIUTALLY_DATA_DIR"] = data_dir
os.environ["NIUTALLY_THROTTLE"] = "off"
# Playwright's synchronous API keeps an event loop in the test's thread, which Django takes for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
