"""The shop, an import and a reset."""

from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.cogs.pseudo.walker import WORDS
from tests.wire import File


async def the_shop(walker):
    await let_bot_manage_roles(walker.pub)
    ann, boss = walker.ann, role_manager(walker.pub, WORDS)
    for days in ({}, {"days": 7}):
        role = walker.world.role(WORDS)
        await walker.slash(boss, "shop add", role=role, price=50, **days)
        shelf = await walker.slash(ann, "shop list")
        for verb in ("shop-pick", "shop-buy", "shop-list"):
            await walker.press(ann, shelf, verb)
    await walker.slash(boss, "shop remove", role=role)
    await walker.slash(boss, "admin settings", moderator_role=walker.world.role(WORDS))
    await walker.slash(ann, "balance")


async def moving_in_and_starting_over(walker):
    mod, rows = walker.mod, "".join(f"{walker.ann.id + n},7\n" for n in range(9))
    await walker.slash(walker.ann, "daily")
    await walker.slash(mod, "admin import", file=File("1.csv", f"{rows}{rows}1,2".encode()))
    question = await walker.slash(mod, "admin import", file=File("1.csv", rows.encode()))
    await walker.press(mod, question, "admin-import")
    wide = File("1.csv", f"{walker.ann.id},{walker.bob.id},1,2".encode())
    question = await walker.slash(mod, "admin import", file=wide)
    await walker.press(mod, question, "admin-import-ids")
    await walker.press(mod, question, "admin-import-amounts")
    await walker.press(mod, await walker.slash(mod, "admin reset"), "admin-reset")
    await walker.press(mod, await walker.slash(mod, "admin log"), "admin-earlier")
    await walker.slash(walker.ann, "balance")
