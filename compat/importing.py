"""Makes Python follow the table of old names. Nothing is imported until it is asked for."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from compat.old_names import ATTRIBUTES, MODULES, NAMES

if TYPE_CHECKING:
    from importlib.abc import Loader
else:
    Loader = object  # importing the real one would slow the start of every command and worker


def _by_module(table: dict[str, str]) -> dict[str, dict[str, str]]:
    """The rows of a table, under the module that answers for them today."""
    grouped: dict[str, dict[str, str]] = defaultdict(dict)
    for old, new in table.items():
        module, _, name = old.partition(":")
        grouped[MODULES.get(module, module)][name] = new
    return dict(grouped)


_NAMES, _ATTRIBUTES = _by_module(NAMES), _by_module(ATTRIBUTES)
_ANSWERING = {*_NAMES, *_ATTRIBUTES, *(old.rpartition(".")[0] for old in MODULES)}


def keep_old_names(package: str) -> None:
    """A top-level package calls this as it is imported, before any old name in it is needed."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    _add_old_names(sys.modules[package])


class _ModuleWithOldNames(ModuleType):
    """Reading, setting or deleting an old name does the same to the new one, so patches work."""

    def __getattr__(self, name: str) -> Any:
        if home := _home_of(self, name):
            return getattr(*home)
        if moved := MODULES.get(f"{self.__name__}.{name}"):
            return import_module(moved)
        if name == "__all__" and self.__name__ in _NAMES:  # for `from module import *`
            return [each for each in dir(self) if not each.startswith("_")]
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if home := _home_of(self, name):
            setattr(*home, value)
        if not home or name in vars(self):
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if home := _home_of(self, name):
            delattr(*home)
        if not home or name in vars(self):
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *_NAMES.get(self.__name__, ())})


def _home_of(module: ModuleType, old_name: str) -> tuple[ModuleType, str] | None:
    new = _NAMES.get(module.__name__, {}).get(old_name)
    if new is None:
        return None
    home, _, name = new.partition(":")
    return import_module(home), name


def _add_old_names(module: ModuleType) -> None:
    module.__class__ = _ModuleWithOldNames
    for old, new in _NAMES.get(module.__name__, {}).items():
        home, _, name = new.partition(":")
        # A renamed cog stays registered under its old name, which is its key in `bot.cogs`.
        if home == module.__name__ and hasattr(cog := getattr(module, name), "__cog_name__"):
            cog.__cog_name__ = old
    for old, new in _ATTRIBUTES.get(module.__name__, {}).items():
        owner, _, name = old.partition(".")
        setattr(
            getattr(module, owner), name, _adapted(name, new) if ":" in new else _forwarded_to(new)
        )


def _adapted(name: str, adapter: str) -> "cached_property[Any]":
    home, _, function = adapter.partition(":")
    made = cached_property(lambda self: getattr(import_module(home), function)(self))
    made.attrname = name
    return made


def _forwarded_to(name: str) -> property:
    return property(
        lambda self: getattr(self, name),
        lambda self, value: setattr(self, name, value),
        lambda self: delattr(self, name),
    )


class _Loader(Loader):
    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an ordinary module."""


class _MovedModuleLoader(_Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import gives back whatever `sys.modules` holds once the loader has run.
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _EmptiedModuleLoader(_Loader):
    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)


class _PresentModuleLoader(_Loader):
    """Loads a module in the usual way, and then adds its old names."""

    def __init__(self, usual: Loader) -> None:
        self._usual = usual

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def exec_module(self, module: ModuleType) -> None:
        self._usual.exec_module(module)
        _add_old_names(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _MovedModuleLoader())
        if name not in _ANSWERING:
            return None
        for finder in sys.meta_path:
            spec = None if finder is self else finder.find_spec(name, path, target)
            # A folder in which only `__pycache__` is left has no loader.
            if spec and spec.loader:
                spec.loader = _PresentModuleLoader(spec.loader)
                return spec
        return ModuleSpec(name, _EmptiedModuleLoader(), is_package=True)


_FINDER = _Finder()
