"""Niugui (河池牛鬼): a four-player shedding game with secret sides."""
