"""Cogs are found by folder, and the order in which they load shows nowhere."""

import sys
from importlib import import_module

from cogs import setup
from cogs.kit.open_games import ListsOpenGames
from cogs.kit.stats_section import StatsSection

COG = "from cogs.kit.base import PubCog\n"


def test_a_new_module_or_folder_is_all_that_a_feature_needs(tmp_path, monkeypatch):
    files = {
        "__init__.py": "",
        "__main__.py": "raise SystemExit",
        "darts.py": COG + "class Darts(PubCog): ...",
        "quiz/__init__.py": COG + "class QuizCog(PubCog): ...",
        "quiz/rounds.py": "from annex.darts import Darts\nfrom annex.quiz import QuizCog\n"
        "class Rounds(QuizCog): ...",
    }
    (tmp_path / "annex/quiz").mkdir(parents=True)
    for name, source in files.items():
        (tmp_path / "annex" / name).write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        found = setup.find_cogs(import_module("annex"))
    finally:
        for name in [name for name in sys.modules if name.split(".")[0] == "annex"]:
            del sys.modules[name]
    assert [kind.__name__ for kind in found] == ["Darts", "Rounds"]


async def what_has_an_order(pub):
    bot = pub.bot
    page = await pub.slash(pub.ann, "help")
    return {
        "commands": {each.name: each.to_dict(bot.tree) for each in bot.tree.get_commands()},
        "topics": [option["value"] for option in page.selects[0]["options"]],
        "stats": [type(cog) for cog in bot.cogs_of(StatsSection, lambda cog: cog.place_in_stats)],
        "games": [type(cog) for cog in bot.cogs_of(ListsOpenGames, lambda cog: cog.place_in_games)],
    }


async def test_the_order_of_loading_does_not_show(pub, monkeypatch):
    usual, backwards = await what_has_an_order(pub), setup.find_cogs()[::-1]
    monkeypatch.setattr(setup, "find_cogs", lambda: backwards)
    await pub.restart()
    assert list(pub.bot.cogs)[-1] == backwards[-1].__name__
    assert await what_has_an_order(pub) == usual
