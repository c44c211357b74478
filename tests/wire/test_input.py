"""Commands, forms and languages."""

import discord
import pytest
from discord import ui

from . import File, Impossible, Message, limits
from .model import ApiError


async def test_a_context_menu_names_its_target(w, client):
    @client.tree.context_menu(name="Challenge")
    async def challenge(interaction, target: discord.Member):
        await interaction.response.send_message(f"{interaction.user.name} v {target.name}")

    await client.tree.sync()
    action = await w.context_menu(w.user("ann"), w.channel(), "Challenge", w.user("bob"))
    assert action.message.text == "ann v bob"


async def test_an_attachment_can_be_downloaded(w, client):
    @client.tree.command()
    async def read(interaction, file: discord.Attachment):
        await interaction.response.send_message(f"{file.filename} {file.size} {await file.read()}")

    await client.tree.sync()
    action = await w.slash(w.user("ann"), w.channel(), "read", file=File("a.csv", b"1,2"))
    assert action.message.text == "a.csv 3 b'1,2'"


async def fill_in(w, client, field, values):
    """Show a form with one field, submit it, and return what discord.py read."""
    form = ui.Modal(title="Form").add_item(ui.Label(text="Field", component=field))
    client.answer = lambda interaction: interaction.response.send_modal(form)
    shown = await w.press(w.user("ann"), Message(w.channel()), "x")
    await w.until(lambda: client.heard[0].response.is_done())
    client.answer = lambda interaction: interaction.response.send_message("read")
    await w.submit(shown, {field.custom_id: values[0]} if values else {})
    await form.wait()
    return field.value if hasattr(field, "value") else field.values


def group(kind, **settings):
    field = kind(**settings)
    for value in "abc":
        field.add_option(label=value, value=value)
    return field


@pytest.mark.parametrize(
    ("build", "values", "read"),
    [
        (lambda: group(ui.RadioGroup), ["b"], "b"),
        (lambda: group(ui.RadioGroup, required=False), [], None),
        (lambda: group(ui.CheckboxGroup), [["a", "c"]], ["a", "c"]),
        (ui.Checkbox, [True], True),
        (lambda: ui.Checkbox(default=True), [], True),
    ],
)
async def test_groups_and_checkboxes(w, client, build, values, read):
    assert await fill_in(w, client, build(), values) == read


@pytest.mark.parametrize(
    ("build", "values"),
    [
        (lambda: group(ui.RadioGroup), []),
        (lambda: group(ui.RadioGroup), ["z"]),
        (lambda: group(ui.CheckboxGroup, max_values=2), [["a", "b", "c"]]),
        (ui.UserSelect, ["ann"]),
    ],
)
async def test_what_a_form_would_not_take(w, client, build, values):
    with pytest.raises(Impossible):
        await fill_in(w, client, build(), values)


@pytest.mark.parametrize(
    ("menu", "make"),
    [(ui.UserSelect, "user"), (ui.RoleSelect, "role"), (ui.ChannelSelect, "channel")],
)
async def test_menus_of_users_roles_and_channels(w, client, menu, make):
    wanted = getattr(w, make)("wanted")
    (read,) = await fill_in(w, client, menu(), [[wanted]])
    assert (read.id, read.name) == (wanted.id, "wanted")


async def test_a_menu_of_users_in_a_message(w, client):
    channel, bob, menu = w.channel(), w.user("bob"), ui.UserSelect()
    await client.get_partial_messageable(channel.id).send(view=ui.View().add_item(menu))
    await w.select(w.user("ann"), channel.history()[0], bob)
    assert [user.id for user in menu.values] == [bob.id]


async def test_interactions_carry_locales(w, client):
    channel, ann = w.channel(), w.user("ann", locale="pt-BR")
    channel.guild.locale = "fr"
    await w.press(ann, Message(channel), "x")
    assert (client.heard[0].locale.value, client.heard[0].guild_locale.value) == ("pt-BR", "fr")
    with pytest.raises(Impossible):
        await w.press(w.user("ane", locale="eu"), Message(channel), "x")


def test_each_field_counts_at_its_longest_translation():
    choice = {"name": "one", "name_localizations": {"de": "eins", "fr": "un"}, "value": 1}
    option = {"name": "n", "description": "long", "description_localizations": {"fr": "x"}}
    command = {"name": "go", "name_localizations": {"fr": "aller"}, "description": "d"}
    assert limits.command_size(command | {"options": [option | {"choices": [choice]}]}) == 16
    choice["name_localizations"]["de"] = "x" * 100
    with pytest.raises(ApiError, match="over 8000"):
        limits.check_commands([command | {"options": [option | {"choices": [choice] * 20}] * 4}])
    with pytest.raises(ApiError, match="unknown locales"):
        limits.check_commands([command | {"name_localizations": {"eu": "joan"}}])
