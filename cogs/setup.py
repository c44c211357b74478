"""Finds the cogs, and puts them into a bot."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

import cogs
from bot.client.invite import user_install_link
from bot.pubbot import PubBot
from cogs import art, games, kit, locales
from cogs.client.interactions import InteractionListener
from cogs.kit import offered
from cogs.kit.base import PubCog
from cogs.kit.messenger import Messenger
from cogs.kit.presses import Router
from cogs.kit.thread_parents import ThreadParents
from cogs.kit.translator import CatalogueTranslator

_NOT_FEATURES = {package.__name__ for package in (art, games, kit, locales)}
"""They hold no cogs, and some of their modules are imported only when they are needed."""


async def add_cogs(bot: PubBot) -> None:
    await locales.read_all()
    router = Router()
    bot.context.can_reach = bot.shared(Messenger).can_reach
    if locales.available() != (locales.ENGLISH,):
        await bot.tree.set_translator(CatalogueTranslator(bot.tree))
    await bot.add_cog(InteractionListener(bot, router))
    await bot.add_cog(ThreadParents(bot))
    for kind in find_cogs():
        cog = kind(bot)
        router.add(cog)
        await bot.add_cog(cog)
    offered.declare(bot.tree, user_install=bool(user_install_link(bot.application)))


def find_cogs(package: ModuleType = cogs) -> list[type[PubCog]]:
    """Every `PubCog` that is defined in the package, and that no other there inherits from."""
    found = [
        value
        for module in _modules_in(package)
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == module.__name__
        if issubclass(value, PubCog)
    ]
    bases = {base for kind in found for base in kind.__bases__}
    return [kind for kind in found if kind not in bases]


def _modules_in(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for each in pkgutil.iter_modules(getattr(module, "__path__", []), f"{module.__name__}."):
        if each.name not in _NOT_FEATURES and not each.name.endswith(".__main__"):
            yield from _modules_in(import_module(each.name))
