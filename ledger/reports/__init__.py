"""Files out: reports, their schedules and their email.

Start at `ordering.request_report`. `making` runs the job, `contents` fills a document, and `formats` writes it.
"""
