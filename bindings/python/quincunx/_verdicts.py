"""The result of `verify_batch`."""

from typing import SupportsIndex, overload


class Verdicts(list[bool]):
    """A list with True for each valid signature, and False for each other.

    It is true only if it is not empty and every signature is valid. So are its slices, its copies,
    its multiples, and sums that start with it. A plain list that takes in its items stays plain.
    """

    __slots__ = ()

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    def __repr__(self) -> str:
        return f"Verdicts({super().__repr__()})"

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> bool: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Verdicts": ...
    def __getitem__(self, index: SupportsIndex | slice, /) -> "bool | Verdicts":
        if isinstance(index, slice):
            return Verdicts(super().__getitem__(index))
        return super().__getitem__(index)

    def __add__(self, other: list[bool], /) -> "Verdicts":  # type: ignore[override]
        return Verdicts(super().__add__(other))

    def __mul__(self, count: SupportsIndex, /) -> "Verdicts":
        return Verdicts(super().__mul__(count))

    def __rmul__(self, count: SupportsIndex, /) -> "Verdicts":
        return self * count

    def copy(self) -> "Verdicts":
        return Verdicts(self)
