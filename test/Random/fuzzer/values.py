"""What the steps of a program can use: values, and objects in memory."""

from dataclasses import dataclass

from irtypes import GLOBAL, I32, Type


@dataclass(frozen=True)
class Value:
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


@dataclass(frozen=True)
class Object:
    """Fully initialized memory. A work-item shares none that can be written.

    A typed object is accessed by its own fields, so padding is never read. A plain object has no padding, and takes
    any type of whole bytes at any offset.
    """

    pointer: Value
    type: Type
    alignment: int
    writable: bool = True
    plain: bool = False


# Every function takes the work-item's input, its slice of the output, and its global index.
IN, OUT, ID = Value(GLOBAL, "%in"), Value(GLOBAL, "%out"), Value(I32, "%id")
CONTEXT = f"{IN}, {OUT}, {ID}"
