"""Take typed values from one table of a template, with errors that name the key."""

from __future__ import annotations

import difflib
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from doc2dict.errors import TemplateError
from doc2dict.model.runs import Box

Choice = TypeVar("Choice", str, int)

LARGEST = 1e9  # far past any page; it also shuts out "inf" and "nan"


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST


class Settings:
    """One table of the template `name`. `prefix` is its place there, such as "columns.method."."""

    def __init__(self, values: Mapping[str, Any], name: str, prefix: str = "") -> None:
        self.values = values
        self.name = name
        self.prefix = prefix

    def error(self, key: str, problem: str) -> TemplateError:
        return TemplateError(f"{self.name}: {self.prefix + key!r} {problem}")

    def wrong(self, key: str, wanted: str) -> TemplateError:
        if key not in self.values:
            return self.error(key, f"is missing: it must be {wanted}")
        return self.error(key, f"must be {wanted}, not {reprlib.repr(self.values[key])}")

    def allow(self, keys: Sequence[str]) -> None:
        for key in self.values:
            if key not in keys:
                near = difflib.get_close_matches(str(key).lower(), keys, n=1, cutoff=0.75)
                advice = f"did you mean {near[0]!r}?" if near else f"the keys are {', '.join(keys)}"
                raise self.error(str(key), f"is not a valid key; {advice}")

    def table(self, key: str) -> Settings:
        values = self.values.get(key, {})
        if not isinstance(values, Mapping):
            raise self.wrong(key, f"a table, [{self.prefix}{key}]")
        return Settings(values, self.name, f"{self.prefix}{key}.")

    def choice(self, key: str, choices: Sequence[Choice], default: Choice | None = None) -> Choice:
        value = self.values.get(key, default)
        for choice in choices:
            if choice == (value.lower() if isinstance(value, str) else value):
                return choice
        raise self.wrong(key, " or ".join(map(repr, choices)))

    def number(
        self,
        key: str,
        default: float | None = None,
        least: float | None = 0,
        most: float | None = None,
    ) -> float:
        value = self.values.get(key, default)
        if not is_number(value):
            raise self.wrong(key, "a number")
        if least is not None and value < least:
            raise self.wrong(key, f"at least {least:g}")
        if most is not None and value > most:
            raise self.wrong(key, f"at most {most:g}")
        return float(value)

    def count(self, key: str) -> int:
        value = self.number(key, 0)
        if not value.is_integer():
            raise self.wrong(key, "a whole number")
        return int(value)

    def box(self, key: str) -> Box | None:
        value = self.values.get(key)
        if value is None:
            return None
        if not isinstance(value, list | tuple) or len(value) != 4 or not all(map(is_number, value)):
            raise self.wrong(key, "four numbers, [top, left, bottom, right]")
        top, left, bottom, right = map(float, value)
        if top >= bottom or left >= right:
            raise self.wrong(key, "[top, left, bottom, right], with top < bottom and left < right")
        return top, left, bottom, right
