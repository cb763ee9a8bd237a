"""Reads playing cards from a photo, and stores nothing. Start at `service.read_photo`.

`service` hands each photo to a process of its own, which runs `reader`. There `pictures` decodes the file, `reading`
runs the two networks in weights/, and `choosing` picks the cards. Only that process loads the libraries of the `photo`
extra. `training` makes the networks.
"""

import os

# Or onnxruntime would store a device id and report to its maker. This runs before any module here can import it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
