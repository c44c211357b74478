"""What only a chat shows."""


async def alone_with_the_bot(walker):
    ann = walker.ann
    walker.pub.move_to(walker.pub.chat(ann, walker.bob))
    await walker.lobby("play canoga", ann)
    await walker.slash(ann, "me erase")
    walker.pub.move_to(walker.pub.chat(ann))
    await walker.slash(ann, "play canoga", against=walker.bob)
    await walker.press(ann, await walker.lobby("play canoga", ann), "leave")
    await walker.explore(ann, await walker.slash(ann, "me export"))
    await walker.press(ann, await walker.slash(ann, "me erase"), "erase")
    await walker.slash(ann, "daily")
    question = await walker.slash(ann, "me erase")
    await walker.press(ann, await walker.press(ann, question, "erase-where"), "erase-all")
