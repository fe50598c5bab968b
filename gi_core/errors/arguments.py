"""An argument of the wrong type is bad input too. The API checks its arguments against the annotations."""

import inspect
import os
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, wraps
from numbers import Integral, Real
from types import FunctionType, ModuleType, NoneType, UnionType
from typing import Any, Literal, NamedTuple, ParamSpec, TypeVar, Union, get_args, get_origin

from gi_core.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

_ADVICE = {
    "Grammar": "Grammar.parse makes one from text, and linear.learn from a sample.",
    "Sample": "Make one with Sample(positive, negative) or gi_core.to_sample.",
    "Rule": "Grammar.parse makes a grammar from text.",
    "Model": "hml.learn makes one.",
    "File": "formats.source.load makes one from a path.",
}


class _Wanted(NamedTuple):
    """What an annotation allows, in words and as a test. `items` is for what a list or a dict holds."""

    words: str
    fits: Callable[[Any], bool]
    advice: str = ""
    items: "_Wanted | None" = None


_ANYTHING = _Wanted("anything", lambda _: True)
_PLAIN = {
    NoneType: _Wanted("None", lambda value: value is None),
    str: _Wanted("text", lambda value: isinstance(value, str)),
    bytes: _Wanted("bytes", lambda value: isinstance(value, bytes | bytearray | memoryview)),
    int: _Wanted("a whole number", lambda value: isinstance(value, int | Integral)),
    float: _Wanted("a number", lambda value: isinstance(value, float | Real)),
    bool: _Wanted("True or False", lambda value: isinstance(value, int) or type(value).__name__ == "bool"),
    Callable: _Wanted("a function", callable),
    os.PathLike: _Wanted("a path", lambda value: isinstance(value, os.PathLike)),
}


def check_arguments(*owners: ModuleType | type, constructors: Iterable[type] = ()) -> None:
    """From now on, the public functions of these modules and classes check their arguments.

    A package calls this once it has loaded, so the calls between its own modules stay as fast as they were.
    """
    for owner in owners:
        names = getattr(owner, "__all__", None) or [name for name in vars(owner) if name[0] != "_"]
        for name in names:
            found = vars(owner)[name]
            if isinstance(found, classmethod):
                setattr(owner, name, classmethod(checked(found.__func__)))
            elif isinstance(found, FunctionType) and isinstance(owner, type):
                setattr(owner, name, checked(found))
            elif isinstance(found, FunctionType) and found.__module__.startswith(owner.__name__):
                setattr(owner, name, found if hasattr(found, "__wrapped__") else checked(found))
                setattr(sys.modules[found.__module__], name, getattr(owner, name))  # where pickle looks
    for owner in constructors:
        owner.__init__ = checked(owner.__init__)  # type: ignore[misc]


def checked(function: Callable[P, T], title: str = "") -> Callable[P, T]:
    """Messages start with the `title`, or else with the function's name.

    >>> def twice(times: int) -> int: ...
    >>> checked(twice)(len)
    Traceback (most recent call last):
    gi_core.errors.InputError: twice: times must be a whole number, not the function len.
    """
    code, title = function.__code__, title or function.__qualname__.removesuffix(".__init__")
    positional = code.co_varnames[: code.co_argcount]
    starred = code.co_argcount + code.co_kwonlyargcount
    rest = code.co_varnames[starred : starred + 1] if code.co_flags & inspect.CO_VARARGS else ()

    @cache
    def wanted_for(name: str) -> _Wanted:
        annotation = function.__annotations__.get(name, Any)
        try:
            return _wanted(
                eval(annotation, function.__globals__) if isinstance(annotation, str) else annotation
            )
        except NameError:  # a type of a library that is loaded late, which the function checks itself
            return _ANYTHING

    @wraps(function)
    def checking(*args: P.args, **kwargs: P.kwargs) -> T:
        for name, value in (*zip(positional + rest * len(args), args, strict=False), *kwargs.items()):
            wanted = wanted_for(name)
            if not wanted.fits(value):
                raise _refusal(f"{title}: {name}", wanted, value)
            if wanted.items and isinstance(value, Collection) and not isinstance(value, str):
                for item in value.values() if isinstance(value, Mapping) else value:
                    if not wanted.items.fits(item):
                        raise _refusal(f"{title}: each of {name}", wanted.items, item)
        return function(*args, **kwargs)

    return checking


def described(value: object) -> str:
    """For a message.

    >>> [described(value) for value in (None, "ab", 3.5, [1], int)]
    ['None', "the text 'ab'", '3.5', 'a list', 'the class int']
    """
    if isinstance(value, str):
        return f"the text {value[:40]!r}{'…' if len(value) > 40 else ''}"
    if value is None or isinstance(value, Real):
        return str(value)
    if isinstance(value, type) or inspect.isroutine(value):
        return f"the {'class' if isinstance(value, type) else 'function'} {value.__name__}"
    return _one_of_type(type(value))


def _refusal(place: str, wanted: _Wanted, value: object) -> InputError:
    return InputError(f"{place} must be {wanted.words}, not {described(value)}. {wanted.advice}".strip())


def _one_of_type(kind: type) -> str:
    name = {"ndarray": "array"}.get(kind.__name__, kind.__name__)
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def _wanted(annotation: Any) -> _Wanted:
    """What cannot be told from a type, such as a signal, is left for the function itself to check."""
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind is Literal:
        return _Wanted(" or ".join(map(repr, parts)), lambda value: isinstance(value, str) and value in parts)
    if kind in (Union, UnionType):
        return _either(list(map(_wanted, parts)))
    if kind in (Any, object) or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
        return _ANYTHING
    if kind.__name__ == "ndarray":
        return _Wanted("an array", _is_array)
    if kind in (dict, Mapping):
        return _Wanted("a dict", lambda value: hasattr(value, "items"), items=_wanted(parts[1]))
    if kind is tuple and ... not in parts:
        size = len(parts)
        return _Wanted(
            f"a tuple of {size}", lambda value: isinstance(value, tuple | list) and len(value) == size
        )
    if issubclass(kind, Iterable) and kind.__module__ in ("builtins", "collections.abc"):
        return _list_of(_wanted(parts[0]) if parts else _ANYTHING)
    return _Wanted(_one_of_type(kind), lambda value: isinstance(value, kind), _ADVICE.get(kind.__name__, ""))


def _either(choices: list[_Wanted]) -> _Wanted:
    if _ANYTHING in choices:
        return _ANYTHING
    words = " or ".join(dict.fromkeys(each.words for each in choices))
    items = [each.items for each in choices if each.words == "a list"]
    advice = choices[0].advice if choices[1:] == [_PLAIN[NoneType]] else ""
    return _Wanted(
        words, lambda value: any(each.fits(value) for each in choices), advice, next(iter(items), None)
    )


def _list_of(item: _Wanted) -> _Wanted:
    """Words and lists of words are many, and are checked where they are read."""
    if item.fits("a") and (item is _PLAIN[str] or item.fits([])):
        return _Wanted("a list", _is_iterable)
    return _Wanted(
        "a list",
        lambda value: _is_iterable(value) and not isinstance(value, str | bytes | Mapping),
        item.advice,
        item,
    )


def _is_iterable(value: object) -> bool:
    """A DataFrame would give the names of its columns."""
    return hasattr(value, "__iter__") and not hasattr(value, "columns") and getattr(value, "ndim", 1) > 0


def _is_array(value: object) -> bool:
    is_row = isinstance(value, list | tuple) and all(isinstance(item, Real) for item in value)
    return is_row or hasattr(value, "__array__")
