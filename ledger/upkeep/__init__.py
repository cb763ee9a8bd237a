"""The operator's jobs: verifying the ledger, backups, migrating, and the demo.

Start at `management/commands/`. `verifying.py` runs each app's `ledger_checks.py`.
"""
