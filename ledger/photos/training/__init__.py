"""Makes the two networks in ../weights from drawn scenes alone. docs/players/photos.md has the command and credits.

`art` loads fonts and pictures, `glyphs` draws ranks and suits, `faces` prints cards, `scenes` photographs them, and
`networks` and `__main__` learn from the scenes. Nothing here is installed with the product.
"""
