"""The admin at /admin/, for a club's owners and admins.

`admin/` has the pages, a folder for each app. They are built from `lists.py` and `pages.py`, and `site.py` limits every
request to one club.
"""
