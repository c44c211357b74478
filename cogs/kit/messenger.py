"""Posts, edits and deletes in a channel, even one that is out of the bot's reach.

A command can be used where the bot itself may not go, whatever its permissions seem to be: in a
private thread, in a voice channel's chat, or where only the commands are installed. There, an
interaction's token is the only way in, for 15 minutes. In a chat it is the only way there ever is.
Tokens are kept in memory alone.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple, cast

import discord
from discord import Interaction

from bot.client.undelivered import UNDELIVERED, Asleep, CannotShow, ChannelGone
from bot.pubbot import PubBot
from bot.recent import Recent
from bot.visitor import Place
from cogs.kit import replies
from cogs.kit.emphasis import secured
from cogs.kit.escaping import clip
from cogs.kit.screen import Button, Screen, under_words
from cogs.locales import direction
from rules.pubs import is_chat
from storage.due import outbox

TOKEN_LIFE = 14 * 60
"""A minute less than Discord allows."""
NOTICE_ROOM = 1_900
"""Of a notice's 2,000 characters. A language that reads leftwards needs the rest for its marks."""
CROWD_GAP = 2.0
"""Seconds between edits of a message that many press at once."""
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, MISSING_PERMISSIONS = 10003, 10008, 50013
NO_MORE_EDITS = (30046, 50083)  # an old message, and an archived thread
TAKES_NO_POSTS = (50008, 160005)  # a forum, and a locked thread

_REMEMBER_REFUSALS_FOR = 5 * 60
"""Each refused request counts towards a ban."""
_FOLLOW_UPS = 3
"""Of the five that a token has in a chat. The rest are for the answer to its own press."""
_LONGEST_NOTICE = 2_000
_ORIGINAL = cast("int", "@original")


class MessageGone(CannotShow):
    """It has been deleted."""


class MustRepost(CannotShow):
    """It can no longer be edited, but a new message may do."""


class KeptOut(CannotShow):
    """The bot may not post there."""


class PicturesRefused(CannotShow):
    """Attach Files may have been taken away since anybody last pressed."""


class Notice(NamedTuple):
    """Plain words. A phone shows them in its notification, where a screen would be a blank."""

    words: str
    users: tuple[int, ...] = ()
    role: int | None = None
    buttons: tuple[Button, ...] = ()

    def to_send(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user_id) for user_id in self.users],
            roles=[discord.Object(self.role)] if self.role else False,
        )
        words = self.words
        if direction.reads_leftwards(words):
            words = direction.right_to_left(words)
        arguments = {"content": clip(secured(words), _LONGEST_NOTICE), "allowed_mentions": mentions}
        return arguments | ({"view": under_words(self.buttons)} if self.buttons else {})


class _Token(NamedTuple):
    value: str
    at: float
    message: int = _ORIGINAL
    """What the token calls the message that it can edit."""


class Messenger:
    """Whatever fails raises CannotShow, or one of its kinds."""

    def __init__(self, bot: PubBot) -> None:
        self._bot = bot
        self.crowd_gap = CROWD_GAP
        self._by_channel = Recent[_Token](TOKEN_LIFE, bot.now)
        self._by_message = Recent[_Token](TOKEN_LIFE, bot.now)
        self._followed_up = Recent[int](TOKEN_LIFE, bot.now)
        self._refused = Recent[bool](_REMEMBER_REFUSALS_FOR, bot.now)

    def keep_token(self, interaction: Interaction, message: int | None = None) -> None:
        """Of an interaction that has been answered. `message` is a public one that it can edit."""
        token = _Token(interaction.token, self._bot.now())
        self._by_channel.put(interaction.channel_id, token)
        if message:
            self._by_message.put(message, token)

    def keep_follow_up(self, interaction: Interaction, message: int) -> None:
        self.keep_token(interaction)
        self._by_message.put(message, _Token(interaction.token, self._bot.now(), message))

    async def can_reach(self, place: Place) -> bool:
        """Whether the bot can act there by itself. Only asking shows it for certain."""
        if not place.can_view or self._refused.get(place.channel):
            return False
        try:
            await self._bot.fetch_channel(place.channel)
        except UNDELIVERED as error:
            return not isinstance(error, discord.Forbidden)
        return True

    async def send(
        self, server: int, channel: int, content: Screen | Notice, *, nonce: str | None = None
    ) -> int:
        """Returns the message's id. With the nonce of an act in the outbox, it is safe to repeat.

        See `bot.due.posts`.
        """
        sent: list[int] = []
        nonce = nonce or outbox.new_nonce()
        make = partial(self._bot.outbox.posts.make, server, nonce, pings=_pings(content))

        async def directly() -> None:
            async def post(may_ping: bool) -> int:
                arguments: dict[str, Any] = _to_send(content, may_ping) | {"nonce": nonce}
                return (await self._channel(server, channel).send(**arguments)).id

            sent.append(await make(post, by_token=False))

        async def by_token(token: _Token) -> None:
            async def post(may_ping: bool) -> int:
                self._followed_up.put(token.value, (self._followed_up.get(token.value) or 0) + 1)
                message = await self._webhook(token).send(**_to_send(content, may_ping), wait=True)
                self._by_message.put(message.id, token._replace(message=message.id), token.at)
                return message.id

            sent.append(await make(post, by_token=True))

        token = self._for_a_post(server, channel)
        await self._deliver(server, channel, content, directly, by_token, token)
        return sent[0]

    async def edit(self, server: int, channel: int, message: int, screen: Screen) -> None:
        """A notice can be edited into a screen, and its words then go."""

        def directly() -> Awaitable[object]:
            target = self._channel(server, channel).get_partial_message(message)
            return target.edit(content=None, **screen.to_edit())

        def by_token(token: _Token) -> Awaitable[object]:
            webhook = self._webhook(token)
            return webhook.edit_message(token.message, content=None, **screen.to_edit())

        token = self._by_message.get(message)
        try:
            await self._deliver(server, channel, screen, directly, by_token, token)
        except CannotShow as error:
            is_kept_out = is_chat(server) or self._refused.get(channel)
            if not token and is_kept_out and self._for_a_post(server, channel):
                raise MustRepost(str(error)) from None
            raise

    async def delete(self, server: int, channel: int, message: int) -> None:
        """If Discord allows it. A copy that stays behind does no harm."""
        with suppress(CannotShow):
            await self._deliver(
                server,
                channel,
                None,
                self._channel(server, channel).get_partial_message(message).delete,
                lambda token: self._webhook(token).delete_message(token.message),
                self._by_message.get(message),
            )

    def _for_a_post(self, server: int, channel: int) -> _Token | None:
        token = self._by_channel.get(channel)
        is_spent = token and (self._followed_up.get(token.value) or 0) >= _FOLLOW_UPS
        return None if is_spent and is_chat(server) else token

    async def _deliver(
        self,
        server: int,
        channel: int,
        content: Screen | Notice | None,
        directly: Callable[[], Awaitable[object]],
        by_token: Callable[[_Token], Awaitable[object]],
        token: _Token | None,
    ) -> None:
        has_files = isinstance(content, Screen) and bool(content.files)
        if is_chat(server):
            if token is None:
                raise Asleep
        elif not (token and self._refused.get(channel)):
            try:
                await directly()
            except UNDELIVERED as error:
                failure = _cannot_show(error, has_files)
                if not isinstance(error, discord.Forbidden) or isinstance(failure, PicturesRefused):
                    raise failure from None
                self._refused.put(channel, True)
                if token is None:
                    raise failure from None
            else:
                return
        try:
            await by_token(token)
        except UNDELIVERED as error:
            self._refused.put(channel, False)
            raise _cannot_show(error, has_files) from None

    def _channel(self, server: int, channel: int) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(channel, guild_id=server)

    def _webhook(self, token: _Token) -> discord.Webhook:
        return discord.Webhook.partial(self._bot.application_id or 0, token.value, client=self._bot)


def _pings(content: Screen | Notice) -> bool:
    mentions = content.to_send()["allowed_mentions"]
    return bool(mentions.users or mentions.roles)


def _to_send(content: Screen | Notice, may_ping: bool) -> dict[str, Any]:
    hushed = {"allowed_mentions": discord.AllowedMentions.none(), "silent": True}
    return content.to_send() | ({} if may_ping else hushed)


def _cannot_show(error: BaseException, has_files: bool) -> CannotShow:
    code, why = getattr(error, "code", None), replies.describe(error)
    if code == UNKNOWN_CHANNEL:
        return ChannelGone(why)
    if code == UNKNOWN_MESSAGE:
        return MessageGone(why)
    if code == MISSING_PERMISSIONS and has_files:
        return PicturesRefused(why)
    # discord.py hides the code of a 429 whose wait is too long, and 30046 comes as one.
    told_to_wait = getattr(error, "status", None) == HTTPStatus.TOO_MANY_REQUESTS
    if code in NO_MORE_EDITS or told_to_wait or isinstance(error, discord.RateLimited):
        return MustRepost(why)
    if isinstance(error, discord.Forbidden) or code in TAKES_NO_POSTS:
        return KeptOut(why)
    return CannotShow(why)
