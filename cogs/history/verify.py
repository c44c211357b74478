"""`/verify`."""

import logging
from typing import NamedTuple

from discord import Interaction, app_commands

from bot.cups.kind import no_such_cup
from bot.visitor import Visitor
from cogs.history._proof import Proof, prove, prove_daily
from cogs.history.verify_cup import cup_screen, is_true_draw
from cogs.history.verify_draw import draw_screen
from cogs.kit import replies, text
from cogs.kit.base import visitor_of
from cogs.kit.looking_up import GameNumber, RecordsCog, settled_table
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, GREY, Screen, download
from cogs.kit.visibility import can_see, can_see_cup
from cogs.kit.voice import tr, tr_n, translate
from cogs.table import finished_games
from cogs.table.screens.scene import Scene
from rules import daily
from rules.dice import DerivedDice
from rules.refusal import Refusal
from rules.text.messages import Code, Message, msg
from storage import players
from storage.cups import rows as cups
from storage.daily import played
from storage.pools import rows as pools
from storage.table import tables

_log = logging.getLogger(__name__)

WHY_FAIR = msg(
    "Before anyone sat down, the table drew a secret and showed its hash, the dice seal, so the "
    "secret could not be changed afterwards. Every die came from that secret and from a salt fixed "
    "by the players' own clicks, so the bot could not choose the dice, and anyone can work them "
    "out again."
)
_WHY_DAILY_IS_FAIR = msg(
    "The day's secret was drawn before anybody rolled, and every board showed its hash, the dice "
    "seal, so it could not be changed afterwards. Everybody's dice came from that secret, and "
    "anyone can work them out again."
)
CANNOT_ATTACH = msg(
    "The bot needs **Attach Files** here to hand over the record. Try another channel."
)
_RESTORED = msg("The bot's data was restored during this game, so a new secret took over.")


class Verify(RecordsCog):
    @app_commands.command(description=msg("Proof that a finished game's dice were fair."))
    @app_commands.describe(
        game=msg("The number under its table. Leave it out for this channel's last."),
        pool=msg("Or the number of a sweepstake, to check its draw."),
        cup=msg("Or the number of a cup, to check its draw."),
    )
    async def verify(
        self,
        interaction: Interaction,
        game: GameNumber | None = None,
        pool: GameNumber | None = None,
        cup: GameNumber | None = None,
    ) -> None:
        if [game, pool, cup].count(None) < 2:
            raise Refusal(msg("Give only one of `game`, `pool` and `cup`."), code="game-and-pool")
        if pool is not None:
            await self.prove_draw(interaction, pool)
        elif cup is not None:
            await self._prove_cup(interaction, cup)
        else:
            await self._prove(interaction, game)

    async def _prove_cup(self, interaction: Interaction, number: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            stored = await cups.load(tx, visitor.server, number)
            me = await players.find(tx, visitor.server, visitor.user_id)
            if stored is None or not can_see_cup(interaction, me, stored.cup, stored.channel):
                raise no_such_cup()
            if not stored.cup.seeds:
                raise Refusal(msg("This cup has had no draw."), code="cup-not-drawn")
            log = await cups.ROWS.log(tx, visitor.server, number)
        if not (is_true := is_true_draw(stored.cup, log, stored.dice)):
            _log.error("The draw of cup %d in server %d fails its check.", number, visitor.server)
        await replies.say(interaction, cup_screen(stored, is_true=is_true))

    @on_press("verify-draw")
    async def prove_draw(self, interaction: Interaction, number: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            stored = await pools.load(tx, visitor.server, number)
            me = await players.find(tx, visitor.server, visitor.user_id)
        if stored is None or not (
            (me and me.number in (stored.pool.host, *stored.pool.stakes))
            or can_see(interaction, stored.channel)
        ):
            raise Refusal(
                msg("There is no pool {number} here.", number=number), code="no-pool-to-verify"
            )
        screen = draw_screen(stored, me.number if me else None, can_attach=visitor.place.can_attach)
        await replies.say(interaction, screen)

    @on_press("verify")
    async def verify_pressed(self, interaction: Interaction, game: int) -> None:
        if attempt := finished_games.attempt_in(game):
            await self._prove_attempt(interaction, attempt)
        else:
            await self._prove(interaction, game)

    async def _prove(self, interaction: Interaction, number: int | None) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            if number is not None:
                sitting = await settled_table(tx, interaction, number)
            elif last := await tables.last_settled_in(tx, visitor.server, visitor.place.channel):
                sitting = last
            else:
                raise Refusal(
                    msg("No game has finished in this channel yet. `/history` lists others."),
                    code="no-record-here",
                )
            log = await tables.ROWS.log(tx, visitor.server, sitting.number)
        ask, table, dice = self.bot.workers.ask_in_parts, sitting.table, sitting.dice
        proof = await ask(prove, table, log, dice, server=visitor.server)
        person = sitting.person_of(visitor.user_id)
        seat = table.seat_of(person.number) if person else None
        filename = f"pubdice-game-{table.number}.json"
        subject = _Subject(table.number, Scene(sitting).game_name, filename, WHY_FAIR, dice, seat)
        await _tell(interaction, subject, proof)

    async def _prove_attempt(self, interaction: Interaction, number: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            past = await played.revealed(tx, visitor.server, number)
        day, dice = past.box.day, past.box.dice
        proof = await self.bot.workers.ask_in_parts(prove_daily, past.run, dice, server=past.server)
        seat = daily.SEAT if past.person.user_id == interaction.user.id else None
        name, filename = finished_games.name_of_day(day), f"pubdice-daily-{day}.json"
        subject = _Subject(
            finished_games.id_of_attempt(number), name, filename, _WHY_DAILY_IS_FAIR, dice, seat
        )
        await _tell(interaction, subject, proof)


class _Subject(NamedTuple):
    """The game that a proof is about."""

    id: int
    name: str
    filename: str
    why_fair: Message
    dice: DerivedDice
    own_seat: int | None
    """The reader's."""


async def _tell(interaction: Interaction, subject: _Subject, proof: Proof) -> None:
    visitor = visitor_of(interaction)
    if proof.fault:
        _log.error(
            "Game %d in server %d fails its check: %s", subject.id, visitor.server, proof.fault
        )
    await replies.say(interaction, _proof_screen(subject, proof, visitor))


def _proof_screen(subject: _Subject, proof: Proof, visitor: Visitor) -> Screen:
    heading, filename = f"### {subject.name}", subject.filename
    if proof.fault:
        failed = tr(
            "**This game fails its check.** What is stored does not agree with its dice seal or "
            "its result. The fault has been logged. Please tell whoever runs the bot."
        )
        return Screen(heading, f"❌ {failed}", accent=GREY)
    passed = tr_n(
        "**Checked just now.** The secret fits the dice seal, and gives {count} die and the "
        "result.",
        "**Checked just now.** The secret fits the dice seal, and gives all {count} dice and "
        "the result.",
        proof.dice,
    )
    can_attach = visitor.place.can_attach
    return Screen(
        text.lines(heading, f"✅ {passed}", _own_seat(subject.own_seat)),
        f"-# {translate(subject.why_fair)}",
        _seal_and_secret(subject.dice.secret),
        *(
            text.lines(translate(_RESTORED), _seal_and_secret(secret))
            for secret in proof.later_secrets
        ),
        text.lines(tr("**Fingerprint**"), Code(proof.fingerprint)),
        download(filename) if can_attach else translate(CANNOT_ATTACH),
        "-# "
        + tr(
            "With the record, anyone can repeat this check without trusting the bot. "
            "Whoever can read the bot's database could see dice ahead."
        ),
        accent=FELT,
        files={filename: proof.record} if can_attach else None,
    )


def _own_seat(seat: int | None) -> str:
    if seat is None:
        return tr("You had no seat in this game.")
    return tr("You are **seat {seat}** in the record, which counts from 0.", seat=seat)


def _seal_and_secret(secret: bytes) -> str:
    seal = DerivedDice(secret).commitment
    return text.lines(tr("**Dice seal**"), Code(seal), tr("**Secret**"), Code(secret.hex()))
