"""Typed views of the JSON objects that the extension module returns."""
import copy
import functools
import typing
from typing import TYPE_CHECKING, Any

from . import _core


def convert_value(hint: Any, value: Any, job: _core.Job | None) -> Any:
    """JSON omits a member that is false, empty or None, and `hint` says which it is."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if value is None:
        return (origin or hint)() if (origin or hint) in (list, dict, bool) else None
    if arguments[1:] == (type(None),):
        return convert_value(arguments[0], value, job)
    if origin is list and arguments[0] not in (str, int, bool):
        return [convert_value(arguments[0], item, job) for item in value]
    if origin is not None:
        return value
    return hint(value, job) if issubclass(hint, Record) else hint(value)


class Record:
    """Each annotated attribute is a member of the object, converted when it is first read.

    An attribute that ends with an underscore is the member whose name is a keyword of Python.
    """

    def __init__(self, members: dict[str, Any], job: _core.Job | None = None) -> None:
        self._members = members
        self._job = job

    @classmethod
    @functools.cache
    def _get_attribute_types(cls) -> dict[str, Any]:
        hints = typing.get_type_hints(cls)
        return {name: hint for name, hint in hints.items() if not name.startswith("_")}

    def to_dict(self) -> dict[str, Any]:
        """The object as the command's --json prints it."""
        return copy.deepcopy(self._members)

    if not TYPE_CHECKING:  # A type checker would accept any attribute.
        def __getattr__(self, name):
            hint = self._get_attribute_types().get(name)
            if hint is None:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}",
                                     name=name, obj=self)
            value = convert_value(hint, self._members.get(name.rstrip("_")), self._job)
            return vars(self).setdefault(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._get_attribute_types()]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._members == other._members

    def __repr__(self) -> str:
        names = [name for name in self._get_attribute_types()
                 if name.rstrip("_") in self._members]
        members = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({members})"

    def __getstate__(self) -> dict[str, Any]:
        return {"_members": self._members, "_job": None}
