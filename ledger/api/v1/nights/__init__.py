"""Club nights and tournaments."""
