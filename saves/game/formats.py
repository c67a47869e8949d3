"""The format in which a game's record is written. Every earlier format is a subset of it."""

from typing import Any

from pydantic import BaseModel

FORMAT = 4


def stored(value: object) -> Any:
    """A model, or any value in one, as plain tables and lists.

    A field is left out at its default, so no default may ever change its meaning.
    """
    if isinstance(value, tuple | list):
        return [stored(item) for item in value]
    if not isinstance(value, BaseModel):
        return value
    fields = type(value).model_fields
    return {name: stored(item) for name, item in value if item not in (None, fields[name].default)}
