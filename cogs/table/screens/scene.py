"""The pieces that a table's screens share: names, the board and the stakes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cogs.art.pieces import letter_of
from cogs.games import GameView, Player, view_of
from cogs.kit import screen, text
from cogs.kit.screen import Item, Screen
from cogs.kit.voice import tr, translate
from cogs.table.tutor import Tutor
from rules import pots
from rules.dice import later_seal
from rules.games.coach import LEVEL_NAMES
from rules.games.game import Position, Rules
from rules.games.match import Match
from rules.table import Table
from rules.table.current_tuning import COLOURS
from rules.text.messages import Bold, Moment, Number
from storage.players import Person, told_apart
from storage.table.sitting import Sitting

DOTS = dict(zip(COLOURS, "🔴🔵🟡🟢🟣🟠", strict=True))
BOARD_FILE = "board.png"
CROWD_NAME = 16


@dataclass(frozen=True)
class Drawing:
    parts: tuple[Item | str, ...]
    files: dict[str, bytes]

    @property
    def characters(self) -> int:
        return sum(text.length(part) for part in self.parts if isinstance(part, str))


def drawing_of(
    board: GameView[Position, Rules],
    position: Position,
    players: Sequence[Player],
    viewer: int | None,
    *,
    readers: Sequence[Person],
    can_attach: bool,
) -> Drawing:
    """The picture, the text board, or both where some prefer one and some the other."""
    wants_text = [person.text_board for person in readers]
    parts: list[Item | str] = []
    files = {}
    if can_attach and not all(wants_text):
        files[BOARD_FILE], alt = board.picture(position, players, viewer)
        parts.append(screen.picture(BOARD_FILE, alt))
    if any(wants_text) or not files:
        parts.append(board.text(position, players, viewer))
    return Drawing(tuple(parts), files)


def seal_in_force(first: str, match: Match | None) -> str:
    """The start of the hash of the secret that gives the next die."""
    return ((match and later_seal(match.salt)) or first)[:12]


def countdown(deadline: float | None) -> str:
    return "-# ⏳ " + tr("Time runs out {when}", when=Moment(deadline)) if deadline else ""


class Scene:
    def __init__(
        self,
        sitting: Sitting,
        *,
        ping: tuple[int, ...] = (),
        role_ping: int | None = None,
        tutor: Tutor | None = None,
    ) -> None:
        """`ping` are players to mention, unless they have turned pings off."""
        self.sitting, self.role_ping, self.tutor = sitting, role_ping, tutor
        self.table: Table = sitting.table
        self.board = view_of(self.table.terms.game)
        people = (sitting.people[player] for player in ping)
        self._pinged = {p.number: p.user_id for p in people if p.pings and p.user_id}

    def screen(
        self, *parts: Item | str | None, accent: int, drawing: Drawing | None = None
    ) -> Screen:
        return Screen(
            *parts,
            accent=accent,
            files=drawing.files if drawing else None,
            pings=self.pinged_users,
            role_ping=self.role_ping,
        )

    @property
    def pinged_users(self) -> tuple[int, ...]:
        return tuple(self._pinged.values())

    @cached_property
    def _people(self) -> dict[int, Person]:
        """Whoever has just sat down was not loaded with the rest."""
        return told_apart(self.sitting.people)

    def plain_name(self, player: int) -> str:
        if player > 0:
            return text.plain_name(self._people[player])
        level = self.table.seats[self.table.own_seat(player)].level
        alike = [seat.player for seat in self.table.seats if seat.level is level]
        assert level
        number = f" {alike.index(player) + 1}" if alike[1:] else ""
        return f"🤖 {translate(LEVEL_NAMES[level])}{number}"

    def name(self, player: int, width: int = text.LONGEST_NAME) -> str:
        return text.name_as_markup(self.plain_name(player), width)

    def call(self, player: int, width: int = text.LONGEST_NAME) -> str:
        """A mention if they are to be pinged, and otherwise their name in bold."""
        user_id = self._pinged.get(player)
        return f"<@{user_id}>" if user_id else f"**{self.name(player, width)}**"

    def badge(self, seat: int) -> str:
        """How the seat's pieces are marked on the board, to go before a name."""
        if not self.board.USES_COLOURS:
            return ""
        return f"{DOTS[COLOURS[self.table.seats[seat].colour]]} `{letter_of(seat)}` "

    @cached_property
    def together(self) -> bool:
        return self.table.rules.together

    @cached_property
    def players(self) -> list[Player]:
        named = ((self.plain_name(seat.player), seat.colour) for seat in self.table.seats)
        return [Player(text.name_as_markup(name), name, COLOURS[colour]) for name, colour in named]

    @property
    def title(self) -> str:
        terms = self.table.terms
        title = tr("Pub night") if terms.night else translate(terms.game.title)
        edition = translate(terms.game.edition(terms.chosen))
        return f"{title} ({edition})" if edition else title

    @property
    def game_name(self) -> str:
        """Tells it from every other game."""
        return tr("Game {number} · {title}", number=self.table.number, title=self.title)

    @property
    def seal(self) -> str:
        return seal_in_force(self.table.commitment, self.table.match)

    @property
    def name_width(self) -> int:
        """A pub night's list is long, so each of its rows must fit one line of a phone."""
        return CROWD_NAME if self.table.terms.night else text.LONGEST_NAME

    def heading(self) -> str:
        stage = self.board.stage(self.table.game_on.position)
        return f"### {self.title}" + (f" · {stage}" if stage else "")

    def drawing(self, viewer: int | None = None) -> Drawing:
        looking = self.table.people if viewer is None else [self.table.seats[viewer].player]
        return drawing_of(
            self.board,
            self.table.game_on.position,
            self.players,
            viewer,
            readers=[self.sitting.people[player] for player in looking],
            can_attach=self.sitting.can_attach,
        )

    def stakes(self) -> str:
        table, settings = self.table, self.sitting.settings
        pool = sum(bet.amount for bet in table.bets)
        parts = [
            tr("Pot {pot}", pot=text.tokens(table.pot, settings)) if table.pot else "",
            tr("Side pool {pool}", pool=Bold(Number(pool))) if pool else "",
            tr("For the box") if table.terms.for_the_box else "",
        ]
        return " · ".join(filter(None, parts))

    def backing(self, player: int) -> str:
        """What is on them, and what each token of it would return if they won alone."""
        backed = pots.backing(self.table.bets, player)
        if not backed:
            return ""
        pool = sum(bet.amount for bet in self.table.bets)
        hundredths = pool * 100 // backed
        pays = Number(hundredths / 100, 2 if hundredths % 100 else 0)
        return " · " + tr("backed {amount}, pays ×{times}", amount=Number(backed), times=pays)

    def footer(self) -> str:
        table = self.table
        seal = tr(
            "Game {number} · fair dice, sealed as {seal}…", number=table.number, seal=self.seal
        )
        if table.hinted and table.stood is not None:
            return f"-# {seal} · " + tr("hinted, so scored up to the first hint")
        return f"-# {seal}" + (" · " + tr("hinted, so on no leaderboard") if table.hinted else "")
