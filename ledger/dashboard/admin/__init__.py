"""The admin's pages, a folder for each app. Each module registers its own models, pages and menu entries when found."""

import pkgutil
from importlib import import_module

for module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(module.name)
