"""Who may use `/admin`, and the settings, house rules, self-check and welcome."""

import asyncio

import pytest

from bot.client.invite import NEEDED
from tests.acting import labels
from tests.wire import Fault, File, Perm
from tests.wire.model import Channel, Guild


def admin_command(pub):
    return next(c for c in pub.world.commands[None] if c["name"] == "admin")


def leaves(node, path):
    children = [o for o in node.get("options", []) if o["type"] in (1, 2)]
    if not children:
        yield path, node
    for child in children:
        yield from leaves(child, f"{path} {child['name']}")


async def test_every_command_checks_for_manage_server_when_it_runs(pub):
    admin = admin_command(pub)
    assert int(admin["default_member_permissions"]) == Perm.MANAGE_GUILD
    admin["default_member_permissions"] = None  # as a server can, under Integrations
    night = next(c for c in pub.world.commands[None] if c["name"] == "night")
    guarded = dict(leaves(admin, "admin")) | dict(leaves(night, "night"))
    del guarded["night start"], guarded["night list"]
    assert len(guarded) >= 15
    samples = {3: "x", 4: 1, 6: pub.bob, 8: pub.world.role("any"), 11: File("a.csv", b"")}
    for path, node in guarded.items():
        needed = {o["name"]: samples[o["type"]] for o in node.get("options", []) if o["required"]}
        answer = await pub.slash(pub.ann, path, **needed)
        assert "Manage Server" in answer.text and answer.ephemeral, path


async def test_settings_are_shown_changed_and_used(pub, mod):
    shown = await pub.slash(mod, "admin settings")
    assert "`starting-tokens` 500" in shown.text and "`channels` any" in shown.text
    await pub.slash(
        mod, "admin settings", starting_tokens=40, largest_ante=20, time_zone="europe/london"
    )
    shown = await pub.slash(mod, "admin settings")
    assert "`starting-tokens` 40" in shown.text and "Europe\\/London" in shown.text
    assert (
        "largest ante in this server is 20" in (await pub.lobby("cant-stop", pub.ann, ante=21)).text
    )
    await pub.lobby("cant-stop", pub.ann, ante=20)
    assert (await pub.wallet(pub.ann), await pub.wallet(mod)) == (20, 40)

    await pub.slash(mod, "admin settings", wagers=False)
    assert "Wagers are off" in (await pub.slash(pub.bob, "bet", player=pub.ann, amount=1)).text


async def test_one_bad_setting_changes_none(pub, mod):
    answer = await pub.slash(mod, "admin settings", daily_amount=7, time_zone="../etc/passwd")
    assert "`time-zone` must be" in answer.text
    assert "`daily-amount` 100" in (await pub.slash(mod, "admin settings")).text


async def test_the_name_of_the_tokens_stays_text(pub, mod):
    log = pub.world.channel("log")
    await pub.slash(mod, "admin settings", token_name="@everyone **", log_channel=log)
    table = await pub.lobby("cant-stop", pub.ann, ante=5)
    for message in (table, *log.history()):
        assert r"\@everyone \*\*" in message.text and not message.pings


async def test_time_zones_are_suggested(pub, mod):
    async def suggested(typed):
        found = await pub.world.autocomplete(
            mod, pub.here, "admin settings", "time-zone", **{"time-zone": typed}
        )
        return [choice["value"] for choice in found]

    assert await suggested("new york") == ["America/New_York"]
    assert len(await suggested("")) == 25


async def test_an_offset_means_what_people_mean_and_shows_its_time(pub, mod):
    typed = {"time-zone": "GMT+2"}
    (found,) = await pub.world.autocomplete(mod, pub.here, "admin settings", "time-zone", **typed)
    assert found["name"] == "UTC+2 · 14:00"
    assert "UTC+2" in (await pub.slash(mod, "admin settings", time_zone=found["value"])).text


async def test_play_can_be_limited_to_a_channel_and_its_threads(pub, mod):
    general, thread = pub.world.channel("general"), pub.world.channel("snug", parent=pub.here)
    await pub.slash(mod, "admin settings", general, allow_channel=pub.here)
    pointer = await pub.lobby("cant-stop", pub.ann, channel=general)
    assert pointer.ephemeral and f"played in <#{pub.here.id}>" in pointer.text
    assert "Join" in labels(await pub.lobby("cant-stop", pub.ann, channel=thread))

    last = await pub.slash(mod, "admin settings", disallow_channel=pub.here)
    assert "only channel" in last.text
    await pub.slash(mod, "admin settings", any_channel=True)
    assert "Join" in labels(await pub.lobby("cant-stop", pub.ann, channel=general))


async def test_house_rules_are_defaults_until_cleared(pub, mod):
    async def tiles_at(table):
        return (await pub.bot.landlord.look(pub.server, table)).table.rules.box.tiles

    command = "admin house-rules shut-the-box"
    await pub.slash(mod, command, tiles=12)
    await pub.slash(mod, command, ante=5)
    shown = (await pub.slash(mod, command)).text
    assert "`tiles:12`" in shown and "`ante:5`" in shown
    usual = await pub.lobby("shut-the-box", pub.ann)
    assert "12 tiles" in usual.text and "ante 5" in usual.text
    typed = await pub.lobby("shut-the-box", pub.ann, channel=pub.world.channel(), tiles=9)
    assert await tiles_at(2) == 9 and "ante 5" in typed.text

    await pub.slash(mod, command, clear=True)
    cleared = await pub.lobby("shut-the-box", pub.ann, channel=pub.world.channel())
    assert await tiles_at(3) == 9 and "no ante" in cleared.text


async def test_the_check_names_each_missing_permission(pub, mod):
    dim, log, gone = (pub.world.channel(name) for name in ("dim", "log", "gone"))
    for channel in (dim, gone):
        await pub.slash(mod, "admin settings", allow_channel=channel)
    await pub.slash(mod, "admin settings", log_channel=log)
    assert (await pub.slash(mod, "admin check")).text.count("✅") == 4

    pub.here.bot_permissions &= ~Perm.CREATE_PUBLIC_THREADS
    dim.bot_permissions &= ~Perm.ATTACH_FILES
    log.bot_permissions &= ~Perm.SEND_MESSAGES
    pub.world.delete_channel(gone)
    await pub.restart()
    _, *found = (await pub.slash(mod, "admin check")).text.split("❌")
    assert [part.count("\n- ") for part in found] == [1, 1, 0, 1]
    assert f"**Create Public Threads**: {NEEDED['create_public_threads']}" in found[0]
    assert str(dim.id) in found[1] and f"**Attach Files**: {NEEDED['attach_files']}" in found[1]
    assert str(gone.id) in found[2] and "is gone" in found[2]
    assert str(log.id) in found[3] and "**Send Messages**" in found[3]


def rejoin(pub, guild):
    pub.world.gateway.dispatch(guild, "GUILD_CREATE", guild.json(pub.world.bot_user))


async def test_a_server_is_welcomed_once(pub):
    guild = pub.world.guild(system_channel=True)
    rejoin(pub, guild)
    await pub.idle()
    await pub.restart()
    rejoin(pub, guild)
    await asyncio.sleep(0.05)
    await pub.idle()
    (welcome,) = guild.system_channel.history()
    assert "Join" in labels(await pub.press(pub.ann, welcome, "Play a friend"))


async def test_the_welcome_goes_where_the_bot_may_write(pub):
    guild = Guild("new")
    rules = guild.system_channel = Channel(guild, "rules", bot_permissions=Perm.VIEW_CHANNEL)
    chat = Channel(guild, "chat")
    guild.channels += [rules, chat]
    pub.world.channels |= {rules.id: rules, chat.id: chat}
    rejoin(pub, guild)
    await pub.world.until(chat.history)
    await pub.idle()
    assert (len(rules.history()), len(chat.history())) == (0, 1)


@pytest.mark.parametrize("status", [403, 404])
async def test_a_failing_log_channel_undoes_and_hides_nothing(pub, mod, status):
    log = pub.world.channel("log")
    await pub.slash(mod, "admin settings", log_channel=log)
    pub.world.inject(Fault(f"POST /channels/{log.id}/messages", status))
    warning = await pub.slash(mod, "admin grant", player=pub.ann, amount=5, reason="quiz")
    assert "could not be posted" in warning.text
    assert await pub.wallet(pub.ann) == 505
    assert "granted **5**" in (await pub.slash(mod, "admin log")).text


async def test_the_log_channel_is_told_when_it_is_turned_off(pub, mod):
    log = pub.world.channel("log")
    await pub.slash(mod, "admin settings", log_channel=log)
    await pub.slash(mod, "admin settings", no_log=True)
    await pub.slash(mod, "admin bar", player=pub.ann)
    assert [m.text.endswith("`log-channel` none.") for m in log.history()] == [False, True]
