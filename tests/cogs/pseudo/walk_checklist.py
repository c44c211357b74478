"""The moderators' checklist."""


async def before_and_after(walker):
    mod = walker.mod
    page = await walker.slash(mod, "help")
    await walker.press(mod, page, "checklist")
    await walker.slash(mod, "admin season", every="month")
    await walker.slash(mod, "night schedule", day="friday", time="20:00", weekly=True)
    await walker.press(mod, page, "checklist")
