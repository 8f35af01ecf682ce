"""Just enough of WebAssembly's binary format to write the kernel with.

An expression is code that leaves one value, and a statement is plain bytes that leave none.
The numbers are from https://webassembly.github.io/spec/core/binary/.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

PAGE = 1 << 16
# A vector is four single-precision numbers.
VECTOR = 16

ADD_VECTORS = b"\xfd\xe4\x01"
DIVIDE_VECTORS = b"\xfd\xe7\x01"
# Compares as whole numbers, which is one instruction on any processor. Floats from zero up keep
# their order that way, and minus infinity is below them.
LARGER_VECTOR = b"\xfd\xb8\x01"

_INT, _VECTOR = b"\x7f", b"\x7b"
_END = b"\x0b"
# Every function has this many whole numbers to work with, its parameters first.
_VARIABLES = 20


@dataclass(frozen=True)
class Int:
    """An expression for a 32-bit whole number. Division is for numbers from zero up."""

    code: bytes

    def __add__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x6a")

    def __sub__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x6b")

    def __mul__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x6c")

    def __floordiv__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x6e")

    def __mod__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x70")

    def __and__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x71")

    def __or__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x72")

    def __lt__(self, other: "Int | int") -> "Int":
        return self._with(other, b"\x48")

    def _with(self, other: "Int | int", operation: bytes) -> "Int":
        return Int(self.code + _code(other) + operation)


class Variable(Int):
    """A function's parameter or local variable, by number. Locals start at 0."""

    def set(self, value: Int | int) -> bytes:
        """Assign to it."""
        return _code(value) + b"\x21" + self.code[1:]


def variables(count: int) -> list[Variable]:
    """The first variables of a function."""
    return [Variable(b"\x20" + _unsigned(number)) for number in range(count)]


@dataclass(frozen=True)
class Array:
    """Whole numbers in memory, `stride` bytes apart. They have 8, 16 (unsigned) or 32 bits."""

    address: Int | int
    stride: int = 4

    def __getitem__(self, index: Int) -> Int:
        load = {1: b"\x2c", 2: b"\x2f"}.get(self.stride, b"\x28")
        if isinstance(self.address, int):
            return Int((index * self.stride).code + load + _offset(self.address))
        return Int((index * self.stride + self.address).code + load + _offset(0))


def constant(number: int) -> Int:
    """An expression for a fixed number."""
    return Int(b"\x41" + _signed(number))


def load(address: Int, offset: int = 0) -> Int:
    """An expression for the whole number at `address + offset`."""
    return Int(address.code + b"\x28" + _offset(offset))


def store(address: Int, value: Int, offset: int = 0) -> bytes:
    """Put a whole number at `address + offset`."""
    return address.code + value.code + b"\x36" + _offset(offset)


def load_vector(address: Int, offset: int = 0) -> bytes:
    """An expression for the vector at `address + offset`."""
    return address.code + b"\xfd\x00" + _offset(offset)


def store_vector(address: Int, offset: int, vector: bytes) -> bytes:
    """Put a vector at `address + offset`."""
    return address.code + vector + b"\xfd\x0b" + _offset(offset)


def copy(target: Int, source: Int, size: int) -> bytes:
    """Copy so many bytes from one address to another."""
    return target.code + source.code + _code(size) + b"\xfc\x0a\x00\x00"


def constant_vector(number: float) -> bytes:
    """An expression for four of `number`."""
    return b"\xfd\x0c" + struct.pack("<f", number) * 4


@cache
def note_vector(variable: int) -> bytes:
    """Put after an expression for a vector, this keeps a copy in a vector variable."""
    return b"\x22" + _unsigned(_VARIABLES + variable)


@cache
def recall_vector(variable: int) -> bytes:
    """An expression for what `note_vector` kept."""
    return b"\x20" + note_vector(variable)[1:]


def either(condition: Int, then: Int, otherwise: Int) -> Int:
    """One of two numbers, chosen without a jump."""
    return Int(then.code + otherwise.code + condition.code + b"\x1b")


def if_(condition: Int, then: bytes, otherwise: bytes = b"") -> bytes:
    """One of two statements."""
    return condition.code + b"\x04\x40" + then + b"\x05" + otherwise + _END


def while_(condition: Int, *body: bytes) -> bytes:
    """Repeat the statements for as long as `condition` is not 0."""
    return b"\x03\x40" + condition.code + b"\x04\x40" + b"".join(body) + b"\x0c\x01" + _END * 2


def for_(counter: Variable, start: Int | int, stop: Int | int, step: int, *body: bytes) -> bytes:
    """Python's `for counter in range(start, stop, step)`."""
    return counter.set(start) + while_(counter < stop, *body, counter.set(counter + step))


def call(function: int, *arguments: Int) -> bytes:
    """Call a function by the number that `Module.function` gave it."""
    return b"".join(argument.code for argument in arguments) + b"\x10" + _unsigned(function)


class Module:
    """Functions that return nothing, and one memory. It exports `memory`, and the last as `run`."""

    def __init__(self, reserved: int) -> None:
        self._functions: dict[tuple[int, bytes], int] = {}
        self._reserved = reserved
        self._data = b""

    @property
    def size(self) -> int:
        """The bytes of memory in use: the reserved ones, and then the data."""
        return self._reserved + len(self._data)

    def data(self, content: bytes) -> int:
        """Have `content` in memory from the start, and give its address."""
        address = self.size
        self._data += content + bytes(-len(content) % VECTOR)
        return address

    def function(self, parameters: int, *body: bytes, vectors: int = 0) -> int:
        """Add a function with so many vector variables, unless it is there, and give its number."""
        locals_ = _list([_unsigned(_VARIABLES - parameters) + _INT, _unsigned(vectors) + _VECTOR])
        code = _sized(locals_ + b"".join(body) + _END)
        return self._functions.setdefault((parameters, code), len(self._functions))

    def binary(self) -> bytes:
        """The module, as an engine loads it."""
        last = len(self._functions) - 1
        types = [b"\x60" + _list([_INT] * count) + _list([]) for count in range(_VARIABLES)]
        sections = {
            1: types,
            3: [_unsigned(parameters) for parameters, _ in self._functions],
            5: [b"\x00" + _unsigned(self.size // PAGE + 1)],
            7: [_sized(b"memory") + b"\x02\x00", _sized(b"run") + b"\x00" + _unsigned(last)],
            10: [code for _, code in self._functions],
            11: [b"\x00" + _code(self._reserved) + _END + _sized(self._data)],
        }
        return b"\0asm\x01\0\0\0" + b"".join(
            bytes([kind]) + _sized(_list(entries)) for kind, entries in sections.items()
        )


def _code(value: Int | int) -> bytes:
    return (value if isinstance(value, Int) else constant(value)).code


@cache
def _offset(offset: int) -> bytes:
    """The first byte promises no alignment."""
    return b"\x00" + _unsigned(offset)


def _unsigned(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low | 128]) + _unsigned(rest) if rest else bytes([low])


def _signed(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low]) if -64 <= number < 64 else bytes([low | 128]) + _signed(rest)


def _sized(content: bytes) -> bytes:
    return _unsigned(len(content)) + content


def _list(entries: Sequence[bytes]) -> bytes:
    return _unsigned(len(entries)) + b"".join(entries)
