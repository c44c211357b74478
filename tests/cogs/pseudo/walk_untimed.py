"""A table in a chat, and Claim."""

BOX, DAY = "play shut-the-box", 86_400


async def a_silence(walker):
    ann, bob, cid, pub = walker.ann, walker.bob, walker.cid, walker.pub
    pub.move_to(pub.chat(ann, bob, cid))
    await walker.slash(ann, BOX, for_the_box=True)
    table = await walker.lobby(BOX, ann)
    await walker.press(ann, table, "options")
    await walker.press(bob, table, "join")
    await walker.press(ann, table, "start")
    await walker.press(ann, await walker.press(ann, table, "how"), "full-rules")
    await walker.play(table, 1)
    for user in ann, bob, cid:
        await walker.press(user, table, "claim")
    await pub.wait(DAY)
    for user in ann, bob:
        await walker.use(user, table, {"custom_id": "pd:claim:1"})
