"""Who sits where. Standard library only, with no database or clock: the same question and seed give the same plan."""
