"""Makes the two networks in ../weights from drawn scenes alone. docs/players/photos.md gives the command and the credits.

`art` loads fonts and pictures, `glyphs` draws ranks and suits, `faces` prints cards, `scenes` photographs them, and
`networks` and `__main__` learn from the scenes. Nothing here is installed with the product.
"""
