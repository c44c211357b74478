"""The daily box's board, its result, what is shared of it, and the day's recap."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.daily.playing import OwnAttempt
from cogs.games import view_of
from cogs.kit import text
from cogs.kit.badge_wording import announcement
from cogs.kit.escaping import clip
from cogs.kit.screen import FELT, GOLD, Button, Row, Screen, button, divider, menu, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.finished_games import id_of_attempt, lone_player, name_of_day
from cogs.table.screens.game import encode_press
from cogs.table.screens.how_to_play import DAILY_BOX, how_to_play
from cogs.table.screens.scene import Drawing, drawing_of, seal_in_force
from cogs.table.tutor import Tutor
from rules.daily import SEAT, TERMS, Grade, Verdict
from rules.daily_pay import Pay, Shortfall
from rules.text.messages import Duration, Listed, Moment, Number, Ordinal, Tokens
from storage.daily.attempts import Entrant, PastDay
from storage.daily.recaps import Recap
from storage.leaderboards import new_accounts
from storage.players import Person

_SQUARES = {Grade.BEST: "🟩", Grade.CLOSE: "🟨", Grade.POOR: "🟥"}
_NO_CHOICE = "⬜"
_LONGEST_LABEL = 100
_MOST_NAMED = 20
_BOARD = view_of(TERMS.game)


def board(own: OwnAttempt, tutor: Tutor) -> Screen:
    attempt, run, player = own.attempt, own.played.run, lone_player(own.person)
    position, drawing = run.match.position, _drawing(own)
    heading = " · ".join(filter(None, [tr("Daily box"), _BOARD.stage(position)]))
    seal = seal_in_force(own.played.box.dice.commitment, run.match)
    closes = Moment(own.ends_at)
    legend = "" if drawing.characters else _BOARD.legend(position, None)
    moves = [
        button(
            _BOARD.label(position, SEAT, press),
            *("daily-move", attempt.number, len(attempt.log), encode_press(press)),
            style=ButtonStyle.primary,
        )
        for press in own.presses
    ]
    welcome = tr("Three turns, with the same dice for everybody here. The lowest total leads.")
    return Screen(
        text.lines(f"### {heading}", None if run.steps else welcome),
        *drawing.parts,
        text.lines(
            legend and f"-# {legend}", tr("You · {score}", score=_BOARD.score(position, SEAT))
        ),
        divider(),
        text.lines(
            _BOARD.news(position, [player], None),
            "👉 " + _BOARD.prompt_for(position, SEAT, f"**{player.name}**"),
            _tip(own, tutor),
        ),
        *rows(moves),
        *rows([how_to_play(DAILY_BOX)]),
        "-# " + tr("Closes {when} · fair dice, sealed as {seal}…", when=closes, seal=seal),
        accent=FELT,
        files=drawing.files,
    )


def _tip(own: OwnAttempt, tutor: Tutor) -> str:
    if not own.is_first:
        return ""
    tips = _BOARD.tips(own.played.run.match.position, SEAT, own.presses)
    learner = own.played.server, id_of_attempt(own.attempt.number)
    return tutor.line(learner, len(own.attempt.log), tips)


def result(own: OwnAttempt, others: Row | None = None) -> Screen:
    verdict, position, drawing = own.attempt.verdict, own.played.run.match.position, _drawing(own)
    if verdict:
        news = _BOARD.news(position, [lone_player(own.person)], None)
    else:
        news = tr("The day ended first, so each turn that was left scored its open tiles.")
    sealed = tr(
        "The next box opens {when}. Then this one can be replayed, reviewed and verified.",
        when=Moment(own.ends_at),
    )
    return Screen(
        f"### 🏁 {name_of_day(own.played.box.day)}",
        *drawing.parts,
        news,
        divider(),
        text.lines(
            tr("You · {score}", score=_BOARD.score(position, SEAT)),
            _place(own),
            verdict and "🤖 " + _expert(verdict.expert),
            verdict and _choices(verdict),
            _streak(own.attempt.streak),
            own.attempt.pay and _paid(own.attempt.pay),
            _next_pay(own),
            announcement(own.new_badges, {own.person.number: own.person}),
        ),
        *_buttons(own),
        others,
        None if own.closed else f"-# {sealed}",
        accent=GOLD,
        files=drawing.files,
    )


def shared(own: OwnAttempt, verdict: Verdict) -> Screen:
    """No turn's score is in it, as that would hint at a roll."""
    grid = ["".join(_SQUARES[grade] for grade in turn) or _NO_CHOICE for turn in verdict.grades]
    scored = tr_n(
        "**{player}** scored **{count} point**.",
        "**{player}** scored **{count} points**.",
        own.attempt.total or 0,
        player=text.name(own.person),
    )
    key = tr("Each row is a turn, and each square a choice.")
    colours = tr("🟩 best · 🟨 close · 🟥 costly")
    return Screen(
        text.lines(f"### {name_of_day(own.played.box.day)}", scored),
        text.lines(*grid),
        text.lines(_choices(verdict), _streak(own.attempt.streak), f"-# {key}", f"-# {colours}"),
        *rows([play_today()]),
        accent=GOLD,
    )


def recap(day: Recap) -> Screen:
    """It goes by its date, as it may be posted days late."""
    streak = tr_n("Longest streak: **{count} day**", "Longest streak: **{count} days**", day.streak)
    return Screen(
        text.lines(
            f"### {name_of_day(day.day)}",
            f"🥇 **{_points(day.total)}** · {_names(day.leaders)}",
            "🤖 " + _expert(day.expert),
            f"🔥 {streak} · {_names(day.streak_holders)}" if day.streak > 1 else f"🔥 {streak}",
            "-# " + tr_n("{count} player finished.", "{count} players finished.", day.players),
        ),
        *rows([play_today()]),
        accent=GOLD,
    )


def past_days(days: Sequence[PastDay], newer: int | None, older: int | None) -> Screen:
    heading = "### " + tr("Your past daily boxes")
    if not days:
        none = tr("Each daily box that you play is listed here once its day has ended.")
        return Screen(text.lines(heading, none), *rows([play_today()]), accent=FELT)
    choices = {str(day.attempt): f"{day.day} · {_points(day.total)}" for day in days}
    pages = ((tr("Newer"), newer), (tr("Older"), older))
    return Screen(
        text.lines(heading, *choices.values()),
        menu(tr("Open a day…"), choices, "daily-day"),
        *rows([button(label, "daily-past", skip) for label, skip in pages if skip is not None]),
        accent=FELT,
    )


def others_menu(entrants: Sequence[Entrant], people: Mapping[int, Person]) -> Row | None:
    """It leads into `/history`'s replay."""
    if not entrants[1:]:
        return None
    choices = {
        str(id_of_attempt(attempt)): clip(
            f"{_points(total)} · {text.plain_name(people[player])}", _LONGEST_LABEL
        )
        for attempt, player, total in entrants
    }
    return menu(tr("Replay one of the day's best…"), choices, "past-game")


def play_today() -> Button:
    return button(tr_in("button", "Play today's box"), "daily-box", style=ButtonStyle.primary)


def _drawing(own: OwnAttempt) -> Drawing:
    position, players = own.played.run.match.position, [lone_player(own.person)]
    return drawing_of(
        _BOARD, position, players, None, readers=[own.person], can_attach=own.can_attach
    )


def _buttons(own: OwnAttempt) -> list[Row]:
    game = id_of_attempt(own.attempt.number)
    past = button(tr_in("button", "Past days"), "daily-past", 0) if own.has_past else None
    if not own.closed:
        if own.attempt.shared:
            return rows([past])
        share = tr_in("button", "Share"), "daily-share", own.attempt.number
        return rows([button(*share, style=ButtonStyle.success), past])
    looking_back = [
        button(tr_in("button", "Replay"), "replay", game, -1, 0, ""),
        button(tr_in("button", "Review"), "review", game),
        button(tr("Verify"), "verify", game),
    ]
    return [*rows(looking_back), *rows([play_today(), past])]


def _place(own: OwnAttempt) -> str:
    assert own.place
    rank, players = Ordinal(own.place.rank), Number(own.place.players)
    if own.closed:
        return "🏅 " + tr("You came **{rank}** of {players}.", rank=rank, players=players)
    return "🏅 " + tr("You are **{rank}** of {players} so far.", rank=rank, players=players)


def _expert(total: int) -> str:
    return tr("The expert scored **{total}** with these dice.", total=Number(total))


def _choices(verdict: Verdict) -> str:
    return "🎯 " + tr(
        "Best choices: **{best}** of {choices}",
        best=Number(verdict.best),
        choices=Number(verdict.choices),
    )


def _streak(days: int) -> str:
    words = tr_n("Streak: **{count} day**", "Streak: **{count} days**", days)
    return f"🔥 {words}" if days else ""


def _paid(pay: Pay) -> str:
    paid = "💰 " + tr("It paid you {amount}.", amount=Tokens(pay.amount, bold=True))
    why = _why_less(pay)
    return text.lines(paid if pay.amount else None, why and f"-# {why}")


def _why_less(pay: Pay) -> str:
    match pay.shortfall:
        case Shortfall.OFF:
            return tr("It paid nothing, because `/daily` was off.")
        case Shortfall.BARRED:
            return tr("It paid nothing, because you were barred.")
        case Shortfall.NEW_ACCOUNT:
            age = Duration(new_accounts.NEW_FOR)
            return tr("It pays nothing to a Discord account under {age} old.", age=age)
        case Shortfall.CEILING:
            return tr("It pays nothing above this server's ceiling, which you had reached.")
        case None:
            return "" if pay.amount else tr("Your streak was too short to pay anything.")


def _next_pay(own: OwnAttempt) -> str:
    if own.closed or not own.next_pay:
        return ""
    amount = Tokens(own.next_pay)
    if own.settings.daily_ceiling:
        return "-# " + tr("Finish tomorrow's box for up to {amount}.", amount=amount)
    return "-# " + tr("Finish tomorrow's box for {amount}.", amount=amount)


def _names(people: Sequence[Person]) -> str:
    named = translate(Listed(map(text.name, people[:_MOST_NAMED]), "and"))
    return text.lines(named, *text.and_more(len(people[_MOST_NAMED:])))


def _points(total: int) -> str:
    return tr_n("{count} point", "{count} points", total)
