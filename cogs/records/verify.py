"""`/verify`."""

from collections.abc import Sequence

from discord import Interaction, app_commands

from bot.tables.workers import steps_in
from cogs.base import visitor_of
from cogs.kit import replies, text
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, Screen, download
from cogs.kit.voice import tr, translate
from cogs.records.base import GameNumber, RecordsCog, settled_table
from cogs.records.verify_draw import draw_screen
from rules.dice import DerivedDice
from rules.messages import Code, msg
from rules.record import dumps, fingerprint, record_of
from rules.refusal import Refusal
from rules.table import Entry, Table
from storage import players, tables
from storage.pools import rows as pools

WHY_FAIR = msg(
    "Before anyone sat down, the table drew a secret and showed its hash, the dice seal, so the "
    "secret could not be changed afterwards. Every die came from that secret and from a salt fixed "
    "by the players' own clicks, so the bot could not choose the dice, and anyone can work them "
    "out again."
)
CANNOT_ATTACH = msg(
    "The bot needs **Attach Files** here to hand over the record. Try another channel."
)


class Verify(RecordsCog):
    @app_commands.command(description=msg("Proof that a finished game's dice were fair."))
    @app_commands.describe(
        game=msg("The number under its table. Leave it out for this channel's last."),
        pool=msg("Or the number of a sweepstake, to check its draw."),
    )
    async def verify(
        self,
        interaction: Interaction,
        game: GameNumber | None = None,
        pool: GameNumber | None = None,
    ) -> None:
        if pool is None:
            await self._prove(interaction, game)
        elif game is None:
            await self.prove_draw(interaction, pool)
        else:
            raise Refusal(msg("Give a `game` or a `pool`, not both."), code="game-and-pool")

    @on_press("verify-draw")
    async def prove_draw(self, interaction: Interaction, number: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            stored = await pools.load(tx, visitor.server, number)
            me = await players.find(tx, visitor.server, visitor.user_id)
        if stored is None:
            raise Refusal(
                msg("This server has no pool {number}.", number=number), code="no-pool-to-verify"
            )
        screen = draw_screen(stored, me.number if me else None, can_attach=visitor.place.can_attach)
        await replies.say(interaction, screen)

    @on_press("verify")
    async def verify_pressed(self, interaction: Interaction, game: int) -> None:
        await self._prove(interaction, game)

    async def _prove(self, interaction: Interaction, number: int | None) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            if number is not None:
                sitting = await settled_table(tx, visitor.server, number)
            elif last := await tables.last_settled_in(tx, visitor.server, visitor.place.channel):
                sitting = last
            else:
                raise Refusal(
                    msg("No game has finished in this channel yet. `/history` lists others."),
                    code="no-record-here",
                )
            log = await tables.log(tx, visitor.server, sitting.number)
        table, can_attach = sitting.table, visitor.place.can_attach
        record, mark = await self.bot.workers.ask(_written, table, log, sitting.dice)
        filename = f"pubdice-game-{table.number}.json"
        screen = Screen(
            text.lines(
                "### "
                + tr("Game {number} · {title}", number=table.number, title=table.terms.game.title),
                translate(WHY_FAIR),
            ),
            text.lines(
                tr("**Dice seal**"),
                Code(table.commitment),
                tr("**Secret**"),
                Code(sitting.dice.secret.hex()),
                tr("**Fingerprint**"),
                Code(mark),
            ),
            tr(
                "The bot's data was restored during this game, so a new secret took "
                "over. The record holds that too."
            )
            if sitting.dice.later
            else "",
            download(filename) if can_attach else translate(CANNOT_ATTACH),
            "-# "
            + tr(
                "`pubdice verify {file}` replays the game offline, and should print the "
                "same seal and fingerprint. Whoever can read the bot's database could see "
                "dice ahead.",
                file=filename,
            ),
            accent=FELT,
            files={filename: record} if can_attach else None,
        )
        await replies.say(interaction, screen)


def _written(table: Table, log: Sequence[Entry], dice: DerivedDice) -> tuple[bytes, str]:
    """The record and its fingerprint. The steps, which are large, never leave the worker."""
    record = record_of(table, steps_in(log, dice), dice.secret, dice.later)
    return dumps(record).encode(), fingerprint(record)
