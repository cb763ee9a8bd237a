"""The service: a Django app in each folder. docs/architecture.md has the map."""
