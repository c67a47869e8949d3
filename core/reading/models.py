"""Base models for what people write by hand, and their mistakes put into plain words."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from core import limits
from core.errors import Invalid, Location, Problem, Refused
from core.reading.text import clean, nearest
from core.reading.values import fold_keys, read_flag, read_name, read_text, read_whole, read_word
from core.wording.language import _

# The context in which a model is read back from a record that Getaway wrote.
_STORED = "stored"


def read_by(reader: Callable[[Any], object]) -> BeforeValidator:
    """Read a typed value. A stored one is taken as it is, whatever today's limits are."""

    def read(value: object, info: ValidationInfo) -> object:
        if info.context == _STORED:
            return clean(value) if isinstance(value, str) else value
        return reader(value)

    return BeforeValidator(read)


def between(low: int, high: int) -> BeforeValidator:
    return read_by(partial(read_whole, low=low, high=high))


def one_of(*words: str) -> BeforeValidator:
    return read_by(partial(read_word, words=words))


def at_most(limit: int) -> BeforeValidator:
    def read(entries: object) -> object:
        if isinstance(entries, list | tuple) and len(entries) > limit:
            raise Refused(_("Too many entries: the limit is {limit}.", limit=limit))
        return entries

    return read_by(read)


Flag = Annotated[bool, read_by(read_flag)]
Name = Annotated[str, read_by(partial(read_text, longest=limits.NAME))]
GivenName = Annotated[str, read_by(read_name)]
Text = Annotated[str, read_by(partial(read_text, longest=limits.TEXT))]


class Frozen(BaseModel):
    # Building a schema is slow, so each model waits until a game needs it.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        assert changes.keys() <= vars(self).keys(), f"No such field: {list(changes)}"
        return self.model_copy(update=changes)


class Written(Frozen):
    """A table that a GM may have typed: lenient about spelling, strict about meaning."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        return fold_keys(data) if isinstance(data, Mapping) else data

    @model_validator(mode="after")
    def _check_unless_stored(self, info: ValidationInfo) -> Self:
        if info.context != _STORED:
            self.check()
        return self

    def check(self) -> None:
        """Raise `Invalid` if keys that are each right do not fit together."""

    @classmethod
    def restore(cls, data: Mapping[str, Any]) -> Self:
        """A table that Getaway stored. Only its types are checked, so no later limit bars it."""
        return cls.model_validate(data, context=_STORED)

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
                yield Problem(at, _("This key is missing. Add it."))
            case "tuple_type":
                yield Problem(
                    at, _("Give a list of entries, each under a [[heading]] in double brackets.")
                )
            case _:
                yield Problem(at, _("Give a table of keys, under a [heading] in single brackets."))


def _meant(model: type[BaseModel], at: Location) -> str:
    """The key that was probably meant: the same one in another table, or one spelt nearly alike."""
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
