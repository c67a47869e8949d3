"""Base models for what people write by hand, and their mistakes put into plain words."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from core import limits
from core.errors import Invalid, Location, Problem
from core.reading.text import nearest
from core.reading.values import fold_keys, read_flag, read_text, read_whole, read_word
from core.wording.language import _


def between(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(partial(read_whole, low=low, high=high))


def one_of(*words: str) -> BeforeValidator:
    return BeforeValidator(partial(read_word, words=words))


Flag = Annotated[bool, BeforeValidator(read_flag)]
Name = Annotated[str, BeforeValidator(partial(read_text, longest=limits.NAME))]
Text = Annotated[str, BeforeValidator(partial(read_text, longest=limits.TEXT))]


class Frozen(BaseModel):
    # Building a schema is slow, so each model waits until a game needs it.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


class Written(Frozen):
    """A table that a GM may have typed: lenient about spelling, strict about meaning."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        return fold_keys(data) if isinstance(data, Mapping) else data

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        """Validate a table, or raise `Invalid` with every mistake in it."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Invalid(*_problems(cls, error.errors()[:_MOST_PROBLEMS])) from None

    def written(self) -> dict[str, Any]:
        """The shortest table that reads back as this one."""
        return self.model_dump(mode="json", exclude_defaults=True)


_MOST_PROBLEMS = 50


def _problems(model: type[BaseModel], errors: list[ErrorDetails]) -> Iterator[Problem]:
    meant = {e["loc"]: _meant(model, e["loc"]) for e in errors if e["type"] == "extra_forbidden"}
    # A misspelt key is one mistake, not an unknown key and a missing one.
    explained = {(*at[:-1], key) for at, key in meant.items()}
    for error in errors:
        at, cause = error["loc"], error.get("ctx", {}).get("error")
        match error["type"]:
            case _ if isinstance(cause, Invalid):
                yield from (Problem(at + p.location, p.message) for p in cause.problems)
            case "value_error":
                yield Problem(at, str(cause))
            case "extra_forbidden" if meant[at] == at[-1]:
                yield Problem(
                    at, _("This key belongs at the top of the file, above every [table].")
                )
            case "extra_forbidden":
                yield Problem(at, _("Unknown key. Did you mean {key}?", key=meant[at]))
            case "missing" if at in explained:
                pass
            case "missing":
                yield Problem(at, _("This is needed. Add it."))
            case "tuple_type":
                yield Problem(
                    at, _("Give a list of entries, each under a [[heading]] in double brackets.")
                )
            case "too_long":
                yield Problem(
                    at,
                    _("Too many entries: the limit is {limit}.", limit=error["ctx"]["max_length"]),
                )
            case _:
                yield Problem(at, _("Give a table of keys, under a [heading] in single brackets."))


def _meant(model: type[BaseModel], at: Location) -> str:
    """The key that an unknown one stands for: the same in another table, or a near neighbour."""
    key, owner = str(at[-1]), model
    for part in at[:-1]:
        if isinstance(part, str) and part in owner.model_fields:
            owner = _model_in(owner.model_fields[part].annotation) or owner
    if key in model.model_fields and not nearest(key, owner.model_fields, 0.8):
        return key
    tables = {name: _model_in(field.annotation) for name, field in model.model_fields.items()}
    for name, table in tables.items():
        if table and key in table.model_fields:
            return f"{name}.{key}"
    return nearest(key, owner.model_fields) or key


def _model_in(annotation: object) -> type[BaseModel] | None:
    inner = get_args(annotation)
    if not inner and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, inner)), None)
