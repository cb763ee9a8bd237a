"""One module an area. Each registers its own models, pages and sidebar entries, and is found without being listed."""

import pkgutil
from importlib import import_module

for module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
