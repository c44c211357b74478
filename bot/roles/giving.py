"""Makes members' roles in Discord agree with what `storage.roles` has granted."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

import discord

from bot import action_log
from bot.client.discord_internals import give_role, take_role
from bot.client.invite import roles_link
from bot.client.undelivered import UNDELIVERED, CannotShow
from bot.due import retries
from bot.due.clock import Clock
from bot.due.outbox import Outbox
from bot.roles import role_checks
from bot.roles.role_checks import Obstacle
from storage import players, roles
from storage.admin import actions
from storage.admin.actions import Action, ActionKind
from storage.database import Database, Transaction
from storage.due import outbox
from storage.due.outbox import Waiting
from storage.leaderboards import hiding
from storage.roles import Grant, State, SyncRole, Use, given_roles

_OBSTACLES = {10007: Obstacle.MEMBER_LEFT, 10011: Obstacle.DELETED, 60003: Obstacle.NEEDS_2FA}
_NOTHING_TO_TAKE = (Obstacle.MEMBER_LEFT, Obstacle.DELETED)
# For the server's audit log, which is in English like every other log.
_WHY = {
    Use.CHAMPION: "Prize for last season's champion",
    Use.LEADER: "Prize for the League's leader",
    Use.BOX: "Prize for the holder of the box",
    Use.SHOP: "Bought in the shop",
}
_WHY_TAKEN = "No longer held as a prize or a purchase"


@dataclass(frozen=True)
class NotGiven:
    server: int
    grant: Grant
    obstacle: Obstacle
    now: float


Listener = Callable[[Transaction, NotGiven], Awaitable[None]]
GivenListener = Callable[[Transaction, int, Grant, float], Awaitable[None]]
"""It takes the server, the grant and the time."""


class Roles:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        now: Callable[[], float],
        acts: Outbox,
        clock: Clock,
    ) -> None:
        self._client, self._database, self._now = client, database, now
        self._listeners: dict[Use, Listener] = {}
        self._given_listeners: dict[Use, GivenListener] = {}
        self._needing_2fa: set[int] = set()
        acts.register(SyncRole, self._sync)
        clock.register(given_roles.DUE, self._take_again)

    def on_failure(self, use: Use, listener: Listener) -> None:
        """Tell it once of each grant that is given up, in the transaction that marks it failed."""
        self._listeners[use] = listener

    def on_given(self, use: Use, listener: GivenListener) -> None:
        """Tell it once of each grant that is met, in the transaction that marks it given."""
        self._given_listeners[use] = listener

    def obstacle(self, server: int, role: int, *, giving: bool = True) -> Obstacle | None:
        """What is known to stand in the way now. It asks Discord nothing."""
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable:
            return None
        return role_checks.obstacle(guild, guild.get_role(role), giving=giving)

    def advice(self, server: int, role: int) -> str | None:
        """Why a role cannot be given now, and how to mend that."""
        guild = self._client.get_guild(server)
        if guild and self.obstacle(server, role):
            link = roles_link(self._client.application_id or 0, server)
            return role_checks.advice(guild, role, link)
        return role_checks.explain(Obstacle.NEEDS_2FA, role) if self.needs_2fa(server) else None

    def needs_2fa(self, server: int) -> bool:
        """As of the last request. Discord says so only by refusing one."""
        return server in self._needing_2fa

    async def _sync(self, act: SyncRole, waiting: Waiting) -> None:
        server = waiting.server
        async with self._database.read() as tx:
            person = (await players.numbered(tx, server, [act.player])).get(act.player)
            reasons = await roles.standing(tx, server, act.player, act.role)
            given = await given_roles.of(tx, server, act.player)
        user = (person and person.user_id) or act.erased_user
        is_ours = act.role in given or act.erased_user is not None
        # A grant can come or go during the request, and its own act can overtake this one.
        while user and (reasons or is_ours):
            giving, was_ours = bool(reasons), is_ours
            found = self.obstacle(server, act.role, giving=giving)
            try:
                if not found and (is_ours := is_ours or await self._take_on(server, user, act)):
                    await self._ask(server, user, act.role, list(reasons))
            except UNDELIVERED as error:
                found = self._obstacle_behind(error, waiting)
            async with self._database.write(server) as tx:
                if found and is_ours and not was_ours:
                    await given_roles.remove(tx, server, act.player, act.role)
                if giving:
                    await self._note_giving(tx, waiting, act, list(reasons), found)
                reasons = await roles.standing(tx, server, act.player, act.role)
                if not reasons:
                    await self._note_taking(tx, waiting, act, found, was_tried=not giving)
                elif is_ours and not found:
                    await given_roles.add(tx, server, act.player, act.role)
                if found is Obstacle.MEMBER_LEFT:
                    await hiding.note_departed(tx, server, user, self._now())
            if found or bool(reasons) == giving:
                return

    async def _take_on(self, server: int, user: int, act: SyncRole) -> bool:
        """False if they have the role already, which is then not the bot's to take."""
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable:
            guild = await self._client.fetch_guild(server, with_counts=False)
        if (await guild.fetch_member(user)).get_role(act.role):
            return False
        # Before the request, or after a crash the role would look as if it was given by hand.
        async with self._database.write(server) as tx:
            await given_roles.add(tx, server, act.player, act.role)
        return True

    async def _ask(self, server: int, user: int, role: int, reasons: list[Grant]) -> None:
        if reasons:
            await give_role(self._client, server, user, role, _WHY[reasons[0].use])
        else:
            await take_role(self._client, server, user, role, _WHY_TAKEN)
        self._needing_2fa.discard(server)

    def _obstacle_behind(self, error: Exception, waiting: Waiting) -> Obstacle:
        """Raises CannotShow if it is worth trying again."""
        status = getattr(error, "status", None)
        is_final = status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        if not is_final and waiting.failures < retries.MOST_FAILURES:
            raise CannotShow(f"{type(error).__name__} {status}") from None
        found = _OBSTACLES.get(getattr(error, "code", 0), Obstacle.REFUSED)
        if found is Obstacle.NEEDS_2FA:
            self._needing_2fa.add(waiting.server)
        return found

    async def _note_giving(
        self,
        tx: Transaction,
        waiting: Waiting,
        act: SyncRole,
        reasons: list[Grant],
        found: Obstacle | None,
    ) -> None:
        server, outcome = waiting.server, State.FAILED if found else State.GIVEN
        moved = [
            each for each in reasons if await roles.move(tx, server, each, State.OWED, outcome)
        ]
        if not found:
            for grant in moved:
                if tell := self._given_listeners.get(grant.use):
                    await tell(tx, server, grant, self._now())
        elif moved:
            for grant in moved:
                if listener := self._listeners.get(grant.use):
                    await listener(tx, NotGiven(server, grant, found, self._now()))
            await self._report(tx, waiting, act, found, giving=True)

    async def _note_taking(
        self,
        tx: Transaction,
        waiting: Waiting,
        act: SyncRole,
        found: Obstacle | None,
        *,
        was_tried: bool,
    ) -> None:
        """For a role that has no reason left. A failure is reported once, however long it lasts."""
        holding = waiting.server, act.player, act.role
        if found in _NOTHING_TO_TAKE or (was_tried and not found):
            await given_roles.remove(tx, *holding)
        elif found and not await given_roles.take_later(tx, *holding, self._now()) and was_tried:
            await self._report(tx, waiting, act, found, giving=False)

    async def _report(
        self, tx: Transaction, waiting: Waiting, act: SyncRole, found: Obstacle, *, giving: bool
    ) -> None:
        key = f"role:{waiting.nonce}"
        if not await actions.is_recorded(tx, waiting.server, key):
            details = {"role": act.role, "giving": giving, "obstacle": found.value}
            report = Action(ActionKind.ROLE_FAILED, self._now(), player=act.player, details=details)
            await action_log.write(tx, waiting.server, report, key)

    async def _take_again(self, server: int, player: int) -> None:
        async with self._database.write(server) as tx:
            due = await given_roles.put_off(tx, server, player, self._now())
            if self._client.get_guild(server):
                await outbox.add_all(tx, server, [SyncRole(player, r) for r in due], self._now())
