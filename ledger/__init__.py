"""The service: a Django app in each folder. docs/architecture.md has the map."""

import sys

from ledger.moved import MovedModules

sys.meta_path.append(MovedModules())
