"""An evening of players, punters and a moderator, with every balance worked out here."""

import subprocess
from collections import Counter

from tests.acting import balance, play_on, press
from tests.end_to_end.test_installed import PUBDICE
from tests.wire import Perm, World


async def test_every_balance_matches_and_the_books_pass(tmp_path):
    async with World() as w:
        pub, snug = w.channel("pub"), w.channel("snug")
        ann, bob, cid, dee, eve = map(w.user, ("Ann", "Bob", "Cid", "Dee", "Eve"))
        landlady = w.user("Landlady", Perm.MANAGE_GUILD)
        bot = await w.start_bot([*PUBDICE, "run"], cwd=tmp_path)
        owed = Counter(dict.fromkeys((ann, bob, cid, dee, eve), 500))

        async def lobby(channel, game, host, *guests, **options):
            table = (await w.slash(host, channel, f"play {game}", **options)).message
            for guest in guests:
                await press(w, guest, table, "Join")
            return table

        async def bets(channel, *backing):
            for punter, player, amount in backing:
                await w.slash(punter, channel, "bet", player=player, amount=amount)

        for _ in ("claimed", "refused"):
            await w.slash(ann, pub, "daily")
        await w.slash(ann, pub, "give", player=bob, amount=30)
        await w.slash(landlady, pub, "admin grant", player=cid, amount=200, reason="the quiz")
        await w.slash(landlady, pub, "admin take", player=dee, amount=50, reason="a glass")
        owed.update({ann: 100 - 30, bob: 30, cid: 200, dee: -50})

        # For the box, with 31 on Ann and 20 on Bob.
        table = await lobby(pub, "shut-the-box", ann, bob, ante=25, **{"for-the-box": True})
        await bets(pub, (cid, ann, 10), (dee, ann, 21), (eve, bob, 20))
        await w.until(lambda: "backed 31, pays ×1.64" in table.text and "×2.55" in table.text)
        await press(w, ann, table, "Start")
        if "Ann wins" in (await play_on(w, pub, [ann, bob])).text:
            # 20 shared 10 to 21 is 6.45 and 13.55: the odd token goes to the larger remainder.
            holder, changes = ann, {ann: 25, bob: -25, cid: 6, dee: 14, eve: -20}
        else:
            holder, changes = bob, {ann: -25, bob: 25, cid: -10, dee: -21, eve: 31}
        owed.update(changes)
        assert holder.name in (await w.slash(eve, pub, "box")).message.text

        # Called off from another channel, after a crash: nothing changes hands.
        table = await lobby(snug, "cant-stop", cid, dee, ante=100)
        await bets(snug, (eve, cid, 75))
        await press(w, cid, table, "Start")
        await bot.restart()
        await w.slash(landlady, pub, "admin call-off", channel=snug)

        # Bob is removed and barred, and Cid walks out, so Dee wins.
        table = await lobby(snug, "cant-stop", bob, cid, dee, ante=40)
        await bets(snug, (ann, bob, 60), (dee, dee, 5), (eve, dee, 15))
        await press(w, bob, table, "Start")
        await w.slash(landlady, snug, "admin remove", player=bob)
        await w.slash(landlady, snug, "admin bar", player=bob)
        await w.slash(cid, snug, "table leave")
        assert "barred" in (await w.slash(bob, pub, "daily")).message.text
        owed.update({bob: -40, cid: -40, dee: 80 + 15, ann: -60, eve: 45})

        # A lobby that is still open holds its ante.
        await lobby(pub, "high-rollers", eve, ante=11)
        owed[eve] -= 11

        assert {user: await balance(w, user, pub) for user in owed} == owed
        assert not w.rejected and "Traceback" not in bot.output
        assert subprocess.run([*PUBDICE, "check"], cwd=tmp_path).returncode == 0
