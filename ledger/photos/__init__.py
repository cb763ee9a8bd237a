"""Reads playing cards from a photo, and stores nothing. Start at `service.read_photo`.

`pictures` decodes a file, `reading` runs the two networks in weights/, and `training` makes them. All but `service`
import the libraries of the `photo` extra, so they are imported only when a photo comes.
"""
