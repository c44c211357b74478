"""Commands as a message names them: a press on one puts it in the reader's message box."""

from bot.pubbot import PubBot


def mention(bot: PubBot, command: str) -> str:
    """`command` is as it is typed, without the slash, such as "me settings"."""
    command_id = bot.command_ids.get(command.partition(" ")[0])
    return f"</{command}:{command_id}>" if command_id else f"`/{command}`"
