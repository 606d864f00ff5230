"""Takes values out of parsed JSON, refusing whatever has the wrong type or size."""

import math


class FieldError(ValueError):
    """A stored value is missing or makes no sense. The message names it."""


class Fields:
    """One JSON object."""

    def __init__(self, value: object, name: str = "the top level") -> None:
        if not isinstance(value, dict):
            raise FieldError(f"{name} is not an object")
        self._values: dict[str, object] = value

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def part(self, key: str) -> "Fields":
        return Fields(self._values.get(key), key)

    def parts(self, key: str) -> list["Fields"]:
        return [Fields(item, key) for item in self._list(key)]

    def text(self, key: str) -> str:
        if not isinstance(value := self._values.get(key), str):
            raise FieldError(f"{key} is not a text")
        return value

    def flag(self, key: str) -> bool:
        if not isinstance(value := self._values.get(key), bool):
            raise FieldError(f"{key} is not true or false")
        return value

    def number(self, key: str, low: float, high: float) -> float:
        value = self._values.get(key)
        if type(value) is int:
            return float(_whole(value, key, math.ceil(low), math.floor(high)))
        if not isinstance(value, float) or not low <= value <= high:
            raise FieldError(f"{key} is not a number from {low} to {high}")
        return value

    def whole(self, key: str, low: int, high: int) -> int:
        return _whole(self._values.get(key), key, low, high)

    def wholes(self, key: str, count: int, low: int, high: int) -> tuple[int, ...]:
        if len(items := self._list(key)) != count:
            raise FieldError(f"{key} does not hold {count} numbers")
        return tuple(_whole(item, key, low, high) for item in items)

    def pair(self, key: str, low: int, high: int) -> tuple[int, int]:
        first, second = self.wholes(key, 2, low, high)
        return first, second

    def _list(self, key: str) -> list[object]:
        if not isinstance(value := self._values.get(key), list):
            raise FieldError(f"{key} is not a list")
        return value


def _whole(value: object, key: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise FieldError(f"{key} is not a whole number from {low} to {high}")
    return value
