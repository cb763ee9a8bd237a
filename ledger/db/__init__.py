"""The database, below every app: plain statements, bulk statements, snapshots and waiting for a lock."""
