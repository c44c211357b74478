"""Reviews, in points and in chances."""

from tests.cogs.pseudo.walker import controls


async def reviews(walker):
    for game in "shut-the-box", "high-rollers":
        table = await walker.game(f"play {game}", walker.ann, walker.bob, channel=walker.channel())
        await walker.play(table)
        for user in walker.ann, walker.bob:
            review = await walker.press(user, table, "review")
            for verb in "replay", "review-page", "review-of":
                if controls(review, verb):
                    await walker.press(user, review, verb)
