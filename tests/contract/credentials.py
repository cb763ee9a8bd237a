def token_for(operation, row, world):
    """The owner's, unless the operation needs none, or has a scheme whose secret an area has put in `ids`."""
    schemes = ["userToken"] if row.account_only else [name for way in operation.get("security", []) for name in way]
    return next((world.ids[name] for name in schemes if name in world.ids), world.cast.owner.token if schemes else None)
