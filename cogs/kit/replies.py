"""Answering an interaction, and acknowledging it in time when the answer is slow.

Every answer goes through here, so that none can race the late acknowledgement.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass, field
from typing import TypeVar

import discord
from discord import Interaction, ui

from bot import commits, metrics
from bot.client.undelivered import UNDELIVERED
from cogs.kit.fitting import fit
from cogs.kit.presses import UnknownPress
from cogs.kit.screen import Screen
from cogs.kit.voice import tr, translate
from rules.refusal import Refusal
from rules.text.messages import Duration, User, msg
from storage.database import Unavailable, Unconfirmed

T = TypeVar("T")

log = logging.getLogger(__name__)

DEFER_AFTER = 1.8
"""Of Discord's three seconds, the rest is for the network."""

_EXPIRED, _ANSWERED = 10062, 40060
TOO_LATE = (_EXPIRED, _ANSWERED)
"""Discord's codes for an interaction that has expired, or has been answered already."""


@dataclass
class _Progress:
    arrived: float = field(default_factory=time.perf_counter)
    waiting: ExitStack = field(default_factory=ExitStack)
    """Its timer and its place in the queue, until it is answered or acknowledged."""
    deferring: asyncio.Task[None] | None = None
    thinking: bool = False
    """A private "thinking…" is showing, and the next message takes its place."""


def watch(interaction: Interaction, place: AbstractContextManager[None]) -> None:
    """Hold its place in a queue until an answer begins, or else acknowledge it shortly."""
    progress = _progress(interaction)

    def defer_now() -> None:
        progress.waiting.close()
        progress.deferring = asyncio.create_task(_defer(interaction))

    progress.waiting.enter_context(place)
    progress.waiting.callback(asyncio.get_running_loop().call_later(DEFER_AFTER, defer_now).cancel)


def is_late(interaction: Interaction) -> bool:
    return _progress(interaction).deferring is not None or interaction.response.is_done()


async def acknowledge(interaction: Interaction) -> None:
    if await _claim(interaction):
        await _defer(interaction)


async def say(interaction: Interaction, answer: Screen | str, *, private: bool = True) -> int:
    """Answer with a new message, and return its id."""
    screen = Screen(answer) if isinstance(answer, str) else answer
    if await _claim(interaction):
        sending = interaction.response.send_message(**screen.to_send(), ephemeral=private)
        response = await _timed(interaction, sending)
        return response.message_id or (await interaction.original_response()).id
    progress = _progress(interaction)
    if progress.thinking:
        progress.thinking = False
        first = screen if private else Screen(tr("Sorry for the wait. Here it is."))
        message = await interaction.edit_original_response(**first.to_edit())
        if private:
            return message.id
    return (await interaction.followup.send(**screen.to_send(), ephemeral=private, wait=True)).id


async def update(interaction: Interaction, answer: Screen | str) -> None:
    """Answer by changing the message that was pressed."""
    screen = Screen(answer) if isinstance(answer, str) else answer
    if await _claim(interaction):
        await _timed(interaction, interaction.response.edit_message(**screen.to_edit()))
    else:
        await interaction.edit_original_response(**screen.to_edit())


async def turn_to(interaction: Interaction, answer: Screen | str) -> None:
    """Change the message that was pressed if it is private. Otherwise answer with one that is."""
    if interaction.message and interaction.message.flags.ephemeral:
        await update(interaction, answer)
    else:
        await say(interaction, answer)


async def ask(interaction: Interaction, form: ui.Modal) -> None:
    """Answer with a form. The router takes it when it is filled in, as it takes a press."""
    if interaction.type is discord.InteractionType.modal_submit:
        raise UnknownPress  # It came with a button's id, and no form can answer a form.
    if not await _claim(interaction):
        raise Refusal(msg("That took too long. Please press it again."), code="form-too-late")
    fit(form)
    form.stop()
    await _timed(interaction, interaction.response.send_modal(form))


async def report(interaction: Interaction, error: BaseException) -> None:
    """Tell the user, in private, why they got no answer."""
    if isinstance(error, commits.Repeat):
        log.warning("Interaction %d was delivered twice, and has counted once.", interaction.id)
        await _claim(interaction)  # even an acknowledgement could displace the true answer
        return
    if isinstance(error, Refusal):
        words = translate(error.message)
    elif commits.took_effect():
        await _reassure(interaction, error)
        return
    elif isinstance(error, Unconfirmed):
        log.warning("The database did not confirm a commit: %s", error)
        words = tr(
            "The bot lost touch with its database while saving that, so it cannot tell whether "
            "it went through. Check before you do it again: `/balance` shows your wallet."
        )
    elif isinstance(error, Unavailable):
        log.warning("The database refused: %s", error)
        words = tr(
            "That could not be saved: the bot's database is full or out of reach. "
            "Nothing was lost. Try again in a while."
        )
    elif isinstance(error, discord.RateLimited):
        words = tr(
            "Discord is limiting the bot's requests. Try again in {wait}.", wait=wait_for(error)
        )
    elif isinstance(error, discord.HTTPException) and error.code in TOO_LATE:
        log.warning("Discord would not take an answer: %s", error)
        return
    else:
        log.error("An interaction failed.", exc_info=error)
        words = tr("Something went wrong at our end, and it has been logged. Your wallet is safe.")
    try:
        await say(interaction, words)
    except UNDELIVERED as undelivered:
        log.warning("Discord would not take an answer: %s", describe(undelivered))


async def _reassure(interaction: Interaction, error: BaseException) -> None:
    """What they asked for is saved, so they must not be led to ask again."""
    if isinstance(error, UNDELIVERED):
        log.warning("Discord would not take an answer: %s", describe(error))
    elif isinstance(error, Unavailable):
        log.warning("The database failed after an interaction had taken effect: %s", error)
    else:
        log.error("An interaction failed after it had taken effect.", exc_info=error)
    try:
        if getattr(error, "code", None) not in TOO_LATE:
            await say(
                interaction,
                tr("That went through, but the bot could not show you. Do not do it again."),
            )
            return
    except UNDELIVERED as undelivered:
        error = undelivered
    channel = interaction.guild_id and interaction.channel_id  # a chat takes no such post
    if getattr(error, "code", None) == _ANSWERED or not channel:
        return
    # Discord tells them that it failed, and only the channel is left. The command may be a
    # private one, so it goes unnamed.
    words = tr(
        "{player}, that went through, though the bot could not answer you. Do not do it again.",
        player=User(interaction.user.id),
    )
    try:
        await interaction.client.get_partial_messageable(channel).send(words)
    except UNDELIVERED as undelivered:
        log.warning("Discord would not take an answer: %s", describe(undelivered))


def wait_for(limit: discord.RateLimited) -> Duration:
    """In whole minutes."""
    return Duration(60 * math.ceil(limit.retry_after / 60))


def describe(error: BaseException) -> str:
    """For the log. A network error's own text can hold an interaction's token, in a URL."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _progress(interaction: Interaction) -> _Progress:
    if "progress" not in interaction.extras:
        interaction.extras["progress"] = _Progress()
    progress: _Progress = interaction.extras["progress"]
    return progress


async def _claim(interaction: Interaction) -> bool:
    """Stop watching. True if the first response is still to be made."""
    progress = _progress(interaction)
    progress.waiting.close()
    if progress.deferring:
        await progress.deferring
    return not interaction.response.is_done()


async def _timed(interaction: Interaction, first_response: Awaitable[T]) -> T:
    try:
        return await first_response
    finally:
        metrics.ANSWER_SECONDS.observe(time.perf_counter() - _progress(interaction).arrived)


async def _defer(interaction: Interaction) -> None:
    # Privately, because what follows a public "thinking…" cannot be a private refusal.
    thinking = interaction.message is None
    with suppress(*UNDELIVERED):
        await _timed(interaction, interaction.response.defer(ephemeral=thinking, thinking=thinking))
        _progress(interaction).thinking = thinking
