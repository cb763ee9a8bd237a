"""Finite fields, small enough to tabulate. An element is an integer whose digits are a polynomial's coefficients."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, slots=True)
class Field:
    prime: int
    order: int
    powers: tuple[int, ...]
    """Every element but zero, as the powers of one of them."""

    def add(self, one: int, other: int) -> int:
        total, unit = 0, 1
        while unit < self.order:
            total += (one // unit + other // unit) % self.prime * unit
            unit *= self.prime
        return total

    def power(self, exponent: int) -> int:
        return self.powers[exponent % len(self.powers)]


@cache
def field_of(order: int) -> Field | None:
    """The finite field of this order, or None unless `order` is a power of a prime."""
    prime = next((each for each in range(2, order + 1) if order % each == 0), None)
    if prime is None or prime**order % order:
        return None
    sums = Field(prime, order, ())
    tries = (_powers_of_x(sums, overflow) for overflow in range(1, order))
    return Field(prime, order, next(powers for powers in tries if len(set(powers) - {0}) == order - 1))


def _powers_of_x(sums: Field, overflow: int) -> tuple[int, ...]:
    """The successive powers of x, where x to the field's degree counts as `overflow`."""
    powers = [1]
    while len(powers) < sums.order - 1:
        carried, element = divmod(powers[-1] * sums.prime, sums.order)
        for _ in range(carried):
            element = sums.add(element, overflow)
        powers.append(element)
    return tuple(powers)
