"""Makes members' roles in Discord agree with what `storage.roles` has granted."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

import aiohttp
import discord

from bot import action_log, role_checks
from bot.due import retries
from bot.outbox import Outbox
from bot.role_checks import Obstacle
from bot.undelivered import CannotShow
from storage import actions, hiding, players, roles
from storage.actions import Action, Kind
from storage.database import Database, Transaction
from storage.outbox import Waiting
from storage.roles import Grant, State, SyncRole, Use

_OBSTACLES = {10007: Obstacle.MEMBER_LEFT, 10011: Obstacle.DELETED}
_NOTHING_TO_TAKE = (Obstacle.MEMBER_LEFT, Obstacle.DELETED)


@dataclass(frozen=True)
class NotGiven:
    server: int
    grant: Grant
    obstacle: Obstacle
    now: float


Listener = Callable[[Transaction, NotGiven], Awaitable[None]]


class Roles:
    def __init__(
        self, client: discord.Client, database: Database, now: Callable[[], float], outbox: Outbox
    ) -> None:
        self._client, self._database, self._now = client, database, now
        self._listeners: dict[Use, Listener] = {}
        outbox.register(SyncRole, self._sync)

    def on_failure(self, use: Use, listener: Listener) -> None:
        """Tell it once of each grant that is given up, in the transaction that marks it failed."""
        self._listeners[use] = listener

    def obstacle(self, server: int, role: int, *, giving: bool = True) -> Obstacle | None:
        """What is known to stand in the way now. It asks Discord nothing."""
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable:
            return None
        return role_checks.obstacle(guild, guild.get_role(role), giving=giving)

    async def _sync(self, act: SyncRole, waiting: Waiting) -> None:
        server = waiting.server
        async with self._database.read() as tx:
            person = (await players.numbered(tx, server, [act.player])).get(act.player)
            reasons = await roles.standing(tx, server, act.player, act.role)
        user = (person and person.user_id) or act.erased_user
        # A grant can come or go during the request, and its own act can overtake this one.
        while user:
            giving = bool(reasons)
            found = self.obstacle(server, act.role, giving=giving) or await self._ask(
                waiting, user, act.role, giving=giving
            )
            async with self._database.write(server) as tx:
                await self._note(tx, waiting, act, list(reasons), found)
                if found is Obstacle.MEMBER_LEFT:
                    await hiding.note_departed(tx, server, user, self._now())
                reasons = await roles.standing(tx, server, act.player, act.role)
            if found or bool(reasons) == giving:
                return

    async def _ask(
        self, waiting: Waiting, user: int, role: int, *, giving: bool
    ) -> Obstacle | None:
        request = self._client.http.add_role if giving else self._client.http.remove_role
        try:
            await request(waiting.server, user, role)
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            status = getattr(error, "status", None)
            is_final = status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
            if not is_final and waiting.failures < retries.MOST_FAILURES:
                raise CannotShow(f"{type(error).__name__} {status}") from None
            return _OBSTACLES.get(getattr(error, "code", 0), Obstacle.REFUSED)
        return None

    async def _note(
        self,
        tx: Transaction,
        waiting: Waiting,
        act: SyncRole,
        reasons: list[Grant],
        found: Obstacle | None,
    ) -> None:
        server, now = waiting.server, self._now()
        outcome = State.FAILED if found else State.GIVEN
        moved = [
            each for each in reasons if await roles.move(tx, server, each, State.OWED, outcome)
        ]
        if found is None:
            return
        for grant in moved:
            if listener := self._listeners.get(grant.use):
                await listener(tx, NotGiven(server, grant, found, now))
        matters = moved if reasons else found not in _NOTHING_TO_TAKE
        key = f"role:{waiting.nonce}"
        if matters and not await actions.is_recorded(tx, server, key):
            details = {"role": act.role, "giving": bool(reasons), "obstacle": found.value}
            report = Action(Kind.ROLE_FAILED, now, player=act.player, details=details)
            await action_log.write(tx, server, report, key)
