"""Each kind of action, as its moderator, the log and the log channel show it."""

from tests.cogs.pseudo.walker import WORDS
from tests.wire import Perm


async def every_action(walker):
    ann, bob, mod = walker.ann, walker.bob, walker.mod
    log, dark = walker.channel(), walker.channel()
    dark.bot_permissions = Perm.VIEW_CHANNEL
    await walker.slash(mod, "admin settings", log_channel=log, token_name=WORDS, daily_amount=50)
    await walker.slash(mod, "admin house-rules shut-the-box", rounds=3)
    await walker.lobby("play shut-the-box", ann, bob, channel=log)
    await walker.suggest(mod, "admin remove")
    await walker.slash(mod, "admin remove", log, player=bob)
    await walker.slash(mod, "admin call-off", log, reason=WORDS)
    for command in ("admin bar", "admin unbar"):
        await walker.slash(mod, command, player=bob)
    for command in ("admin grant", "admin take"):
        await walker.slash(mod, command, player=ann, amount=5, reason=WORDS)
    await walker.slash(bob, "give", player=ann, amount=5)
    await walker.slash(ann, "daily")
    await walker.slash(ann, "balance")
    await walker.slash(mod, "admin export")
    await walker.slash(mod, "admin settings", wagers=False, largest_bet=5, allow_channel=dark)
    await walker.slash(mod, "admin settings")
    await walker.slash(mod, "admin check", dark)
    await walker.slash(mod, "admin settings", no_log=True, any_channel=True)
    await walker.explore(mod, await walker.slash(mod, "admin log"))


async def suspects(walker):
    await walker.slash(walker.mod, "admin suspects")
    await walker.slash(walker.bob, "give", player=walker.ann, amount=500)
    await walker.slash(walker.mod, "admin suspects")
