"""Modules, public names and signatures. Under each module, a line is one of these:

    NAME                       a constant, field, property or attribute; its value may change
    Phase.LOBBY = 'lobby'      a member of an enum
    def name(a, b=...)         a function or a method, without `self`; or `async def`
    class Name(a) < base       a class, what it is called with, and what it extends
    Name is other.module:Name  a name in `__all__` that is described under that module

Old names are reached by importing and `getattr`, as a program would, so an alias keeps a promise.
"""

import ast
import dis
import inspect
import logging
import re
from enum import Enum
from importlib import import_module
from inspect import Parameter, Signature
from itertools import pairwise
from pkgutil import resolve_name
from typing import Generic, Protocol, TypeVar

from tests.released import PACKAGES

LINE = re.compile(
    r"(?:(?P<kind>class|def|async def) )?(?P<name>[\w.]+)(?P<call>\(.*\))?"
    r"(?: < (?P<bases>.*)| = (?P<value>.*)| is (?P<origin>.*))?"
)
POSITIONAL = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
STARRED = Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD
PROTOCOLS = {"__call__", "__len__", "__iter__", "__getitem__", "__enter__", "__aenter__"}


def describe(checkout):
    sections = {}
    for path in sorted(p for package in PACKAGES for p in (checkout / package).rglob("*.py")):
        name = ".".join(path.relative_to(checkout).with_suffix("").parts).removesuffix(".__init__")
        if not name.endswith("__main__"):
            module = import_module(name)
            assert path.samefile(module.__file__), f"{name} came from {module.__file__}"
            sections[name] = list(_describe_module(module))
    return dict(sorted(sections.items()))


def _describe_module(module):
    body = ast.parse(inspect.getsource(module)).body
    own = [name for name in _assigned(body) if not name.startswith("_")]
    for name in dict.fromkeys([*own, *getattr(module, "__all__", ())]):
        thing = getattr(module, name)
        if isinstance(thing, logging.Logger | TypeVar):
            continue
        defined = inspect.isclass(thing) or inspect.isroutine(thing)
        if defined and thing.__module__ != module.__name__ and _is_ours(thing):
            yield f"{name} is {thing.__module__}:{thing.__qualname__}"
        elif inspect.isclass(thing) and _is_ours(thing):
            yield from _describe_class(name, thing)
        elif inspect.isroutine(thing):
            yield f"{_kind(thing)} {name}{_written(inspect.signature(thing))}"
        else:
            yield name


def _describe_class(name, cls):
    has_own_call = _is_ours(cls.__init__) or cls.__init__ is object.__init__
    call = _constructor(cls) if has_own_call and not issubclass(cls, Enum) else None
    bases = [
        f"{base.__module__}:{base.__qualname__}"
        for base in cls.__bases__
        if base not in (object, Generic, Protocol) and not base.__name__.startswith("_")
    ]
    yield f"class {name}{_written(call) if call else ''}{' < ' * bool(bases)}{', '.join(bases)}"
    members = [*_assigned(ast.parse(inspect.getsource(cls)).body[0].body), *_set_on_self(cls)]
    for member in dict.fromkeys(members):
        if member.startswith("_") and member not in PROTOCOLS:
            continue
        thing = getattr(cls, member, None)
        if isinstance(thing, Enum) and type(thing) is cls:
            yield f"{name}.{member} = {thing.value!r}"
        elif inspect.isfunction(thing) or inspect.ismethod(thing):
            yield f"{_kind(thing)} {name}.{member}{_written(_signature(cls, member))}"
        else:
            yield f"{name}.{member}"


def _assigned(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))


def _set_on_self(cls):
    if inspect.isfunction(init := vars(cls).get("__init__")):
        steps = list(dis.get_instructions(init))
        for before, step in pairwise(steps):
            # Newer Pythons load two names in one step.
            if step.opname == "STORE_ATTR" and before.argrepr.split(", ")[-1] == "self":
                yield step.argval


def _is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] in PACKAGES


def _kind(function):
    return "async def" if inspect.iscoroutinefunction(function) else "def"


def _constructor(cls):
    if inspect.isfunction(cls.__init__):
        return _signature(cls, "__init__")
    return inspect.signature(cls)


def _signature(owner, name):
    """As it is called on a module or an instance."""
    thing = getattr(owner, name)
    signature = inspect.signature(thing)
    unbound = inspect.isclass(owner) and not inspect.ismethod(thing)
    if unbound and not isinstance(inspect.getattr_static(owner, name, None), staticmethod):
        first, *rest = signature.parameters.values()
        return signature if first.kind in STARRED else Signature(rest)
    return signature


def _written(signature):
    bare = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return str(Signature(bare)).replace("=Ellipsis", "=...")


def broken(sections):
    """A sentence for each line of a snapshot that today's code does not honour."""
    faults = []
    for module_name, lines in sections.items():
        try:
            module = import_module(module_name)
        except ImportError as error:
            faults.append(f"{module_name} cannot be imported: {error}")
            continue
        for line in lines:
            if fault := _fault(module, **LINE.fullmatch(line).groupdict()):
                faults.append(f"{module_name}: `{line}` {fault}")
    return faults


def _fault(module, kind, name, call, bases, value, origin):
    class_name, _, name = name.rpartition(".")
    owner = getattr(module, class_name, None) if class_name else module
    if owner is None:
        return None  # The class's own line reports it.
    if not hasattr(owner, name):
        return None if class_name and not kind and _instances_have(owner, name) else "is gone"
    thing = getattr(owner, name)
    if origin:
        return None if thing is _resolved(origin) else "is now something else"
    if value:
        return None if repr(getattr(thing, "value", thing)) == value else "has another value"
    if kind is None:
        return "is now a method" if class_name and inspect.isfunction(thing) else None
    if kind == "class":
        if not inspect.isclass(thing):
            return "is no longer a class"
        for base in bases.split(", ") if bases else ():
            if _resolved(base) not in thing.__mro__:
                return f"no longer extends {base}"
        return call and refused_call(call, _constructor(thing))
    if not callable(thing) or _kind(thing) != kind:
        return f"is no longer a plain `{kind}`"
    return refused_call(call, _signature(owner, name))


def _resolved(path):
    try:
        return resolve_name(path)
    except (ImportError, AttributeError):
        return None


def _instances_have(cls, name):
    return any(
        name in inspect.get_annotations(base) or name in _set_on_self(base)
        for base in getattr(cls, "__mro__", ())
    )


def refused_call(written, new):
    """Why `new` refuses or misreads some call that the written signature took, or None."""
    old = list(inspect.signature(eval(f"lambda {written[1:-1]}: None")).parameters.values())
    now = f"is now {_written(new)}"
    places = [p for p in old if p.kind in POSITIONAL]
    new_places = [p for p in new.parameters.values() if p.kind in POSITIONAL]
    for was, stands in zip(places, new_places, strict=False):
        moved = was.name in new.parameters or was.kind is not Parameter.POSITIONAL_ONLY
        if moved and was.name != stands.name and stands.kind is not Parameter.POSITIONAL_ONLY:
            return f"{now}, which has `{stands.name}` in the place of `{was.name}`"
    stars = {p.kind for p in old if p.kind in STARRED}
    if stars - {p.kind for p in new.parameters.values()} or (
        Parameter.VAR_POSITIONAL in stars and len(new_places) > len(places)
    ):
        return f"{now}, which does not take the same further arguments"
    named = [p for p in old if p.kind not in STARRED]
    for given in named, [p for p in named if p.default is p.empty]:
        fewest = sum(p.kind is Parameter.POSITIONAL_ONLY for p in given)
        for by_place in fewest, sum(p.kind in POSITIONAL for p in given):
            try:
                new.bind(*given[:by_place], **{p.name: p for p in given[by_place:]})
            except TypeError as error:
                return f"{now}: {error}"
    return None
