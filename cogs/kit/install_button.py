"""The link by which a person installs the app for themselves."""

from discord import Client, ui

from bot.client.invite import user_install_link
from cogs.kit.screen import Button
from cogs.kit.voice import tr_in


def add_to_my_apps(client: Client) -> Button | None:
    link = user_install_link(client.application)
    return ui.Button(label=tr_in("button", "Add to my apps"), url=link) if link else None
