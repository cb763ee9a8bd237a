def token_for(operation, world):
    """The owner's, unless the operation has a security scheme of its own, whose secret an area has put in `ids`."""
    schemes = [name for way in operation.get("security", []) for name in way]
    return next((world.ids[name] for name in schemes if name in world.ids), world.cast.owner.token)
