"""The shop, and the questions before an import and a reset."""

from tests.screenshots.scenes import scene


@scene
async def shop_list(stage):
    for name, terms in (("Regular", {"price": 200, "days": 7}), ("High Roller", {"price": 5000})):
        role = stage.simulation.env.guild.create_role(name)
        await stage.slash(stage.ann, "shop add", role=role, **terms)
    return await stage.slash(stage.bob, "shop list")


@scene
async def shop_price(stage):
    await stage.slash(stage.ann, "admin settings", daily_ceiling=2000)
    role = stage.simulation.env.guild.create_role("High Roller")
    return await stage.slash(stage.ann, "shop add", role=role, price=5000)


@scene
async def shop_import(stage):
    rows = (f"{user.id},{750 * n}" for n, user in enumerate(stage.simulation.members))
    return await stage.slash(stage.ann, "admin import", file=("old.csv", "\n".join(rows).encode()))


@scene
async def shop_reset(stage):
    await stage.slash(stage.bob, "balance")
    return await stage.slash(stage.ann, "admin reset")


@scene
async def shop_import_columns(stage):
    rows = (
        f"{user.id},{750 * n},90,{9_200 * n}" for n, user in enumerate(stage.simulation.members)
    )
    data = "\n".join(["user_id,cash,bank,total_wagered", *rows]).encode()
    return await stage.slash(stage.ann, "admin import", file=("old.csv", data))


@scene
async def shop_reset_done(stage):
    return await stage.press(stage.ann, await shop_reset(stage), "Reset every wallet")
