"""The result of `verify_batch`."""

from typing import SupportsIndex, overload


class Verdicts(list[bool]):
    """A list with True for each valid signature, and False for each other.

    It is true only if it is not empty and every signature is valid. So are its slices, its copies
    and its sums.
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

    def copy(self) -> "Verdicts":
        return Verdicts(self)
