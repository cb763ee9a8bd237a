"""Niugui (河池牛鬼): a four-player shedding game with secret sides.

Start at `game`. `plays` says what cards make, `turns` whose turn it is, `result` and `outcomes` how a round ends, and
`referee` runs a round step by step.
"""
