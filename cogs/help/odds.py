"""`/odds`."""

from functools import partial

from discord import Interaction, app_commands

from bot.table import admission
from bot.table.landlord import house_terms
from cogs.kit import replies
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.escaping import MOST_CHARACTERS, clip
from cogs.kit.options import command_with_options
from cogs.kit.voice import translate
from rules import odds
from rules.games import GAMES
from rules.games.game import Game
from rules.games.options import Chosen
from rules.refusal import Refusal
from rules.text.messages import Code, Joined, Listed, msg
from rules.text.words import quoted


class OddsCommand(PubCog):
    async def cog_load(self) -> None:
        helps = odds.fields() | {"game": msg("Leave it out to have it guessed from what you type.")}
        texts = {name: (str, help, "") for name, help in helps.items()}
        command = command_with_options(
            "odds",
            msg("The exact odds and the best move for a position that you type."),
            [option for option in odds.options().values() if option.in_odds],
            self.odds,
            order=(*texts, ...),
            bare_choices=False,
            **texts,
        )
        games = [app_commands.Choice(name=GAMES[n].title, value=n) for n in odds.games_with_odds()]
        self.bot.tree.add_command(app_commands.choices(game=games)(command))

    async def odds(
        self, interaction: Interaction, typed: Chosen, *, game: str = "", **position: str
    ) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        asked = GAMES[game] if game else odds.likeliest_game(position, typed)
        guess = (
            ""
            if game
            else msg("The game was assumed to be {game}; `game` chooses another.", game=asked.title)
        )
        async with self.database.read() as tx:
            await admission.check_not_playing(tx, visitor.server, visitor.user_id)
            await admission.check_not_at_daily_box(
                tx, visitor.server, visitor.user_id, self.bot.now()
            )
            _refuse_other_games_options(asked, typed)
            terms = await house_terms(tx, visitor.server, asked.name, typed)
        names = [option.name for option in asked.options if option.in_odds]
        rules = {name: terms.chosen[name] for name in names if name in terms.chosen}
        notes = [guess, _house_rules({n: value for n, value in rules.items() if n not in typed})]
        try:
            words = await self.bot.workers.ask(
                partial(odds.ask, asked.name, rules=rules, **position), server=visitor.server
            )
        except Refusal as refusal:
            raise Refusal(_with_notes(refusal.message, notes), code=refusal.code) from None
        notes += [f.assumed for f in asked.notation if not position.get(f.name, "").strip()]
        answer = translate(_with_notes(words, notes))
        await replies.say(interaction, clip(answer, MOST_CHARACTERS))


def _refuse_other_games_options(game: Game, typed: Chosen) -> None:
    own = {option.name for option in game.options}
    if others := [name for name in typed if name not in own]:
        raise Refusal(
            msg(
                "{game} is not played with {options}.",
                game=game.title,
                options=quoted(others, "or"),
            ),
            code="no-such-option",
        )


def _house_rules(rules: Chosen) -> str:
    listed = Listed(Code(f"{name}: {value}") for name, value in rules.items())
    return msg("This server's house rules apply: {rules}.", rules=listed) if rules else ""


def _with_notes(words: str, notes: list[str]) -> str:
    return Joined("\n-# ", [words, Joined(" ", notes)])
