"""A cup's rounds, matches and players in words."""

from cogs.cups.monograms import tag
from cogs.kit import text
from cogs.kit.voice import tr, tr_in, tr_n, translate
from rules.cups import Cup, Ending, Match, Stage, Why
from rules.cups.terms import BEST_OF
from rules.text.messages import Duration, Joined, Link, Listed, Percent, Tokens, msg
from storage.cups.rows import StoredCup

WHY = {
    Why.CANCELLED: msg("The host cancelled it."),
    Why.MODERATOR: msg("A moderator cancelled it."),
    Why.EXPIRED: msg("It was not started in time."),
    Why.TOO_FEW: msg("Too few had joined when it was due to start."),
    Why.NOBODY_PLAYED: msg("Nobody who played a match is left in it."),
    Why.UNPLAYABLE: msg("One of its matches was called off again and again."),
    Why.UNREACHABLE: msg("The bot could no longer show it."),
    Why.FAULT: msg("Something went wrong at our end."),
    Why.WRONG_CHANNEL: msg("Games are no longer allowed in its channel."),
}
_ENDINGS = {
    Ending.NO_SHOW: msg("no-show"),
    Ending.LEFT: msg("left the cup"),
    Ending.NOBODY_PLAYED: msg("nobody played"),
}


def title(cup: Cup) -> str:
    terms = cup.terms.each_game
    game, edition = translate(terms.game.title), translate(terms.game.edition(terms.chosen))
    return tr(
        "Cup {number} · {game}", number=cup.number, game=f"{game} ({edition})" if edition else game
    )


def round_name(cup: Cup, number: int) -> str:
    match cup.rounds - number:
        case 0:
            return tr_in("round of a cup", "Final")
        case 1:
            return tr("Semi-finals")
        case 2:
            return tr("Quarter-finals")
    return tr("Round of {players}", players=2 ** (cup.rounds - number + 1))


def match_name(cup: Cup, match: Match) -> str:
    match cup.rounds - match.round:
        case 1:
            return tr("Semi-final")
        case 2:
            return tr("Quarter-final")
    return round_name(cup, match.round)


def terms(cup: Cup) -> str:
    """How it is played, for the small print."""
    game = cup.terms.each_game
    rules = [
        words
        for option in game.game.options
        for value, words in option.choices.items()
        if option.name != "ties" and game.chosen.get(option.name) == value != option.default
    ]
    parts = [
        BEST_OF.choices[cup.terms.best_of],
        tr("{time} to sit down", time=Duration(cup.terms.wait)),
        tr("{time} a move", time=Duration(game.timer)),
        *([tr("Quick pace") if game.quick else tr("Normal pace")] if game.pace_is_notable else []),
        *rules,
    ]
    return translate(Joined(" · ", parts))


def stakes(cup: Cup) -> str:
    ante, pot = Tokens(cup.terms.ante, bold=True), Tokens(cup.pot, bold=True)
    if not cup.terms.ante:
        return tr("It is free to enter.")
    if len(cup.terms.percents) == 1:
        return tr("The ante is {ante}. The winner takes the pot of {pot}.", ante=ante, pot=pot)
    shares = Listed(Percent(share / 100) for share in cup.terms.percents)
    return tr(
        "The ante is {ante}. The pot of {pot} is shared {shares}.",
        ante=ante,
        pot=pot,
        shares=shares,
    )


def named(stored: StoredCup, player: int, width: int = text.LONGEST_NAME) -> str:
    """With their seed, if that is all that the bracket shows of them."""
    name, shown = text.name(stored.people[player], width), tag(stored, player)
    return f"`{shown}`\N{NO-BREAK SPACE}{name}" if shown.isdigit() else name


def versus(stored: StoredCup, match: Match, width: int) -> str:
    def side(player: int | None) -> str:
        if player is None:
            return "?"
        name = named(stored, player, width)
        return f"**{name}**" if player == match.winner else name

    one, other = map(side, match.players)
    return tr("{one} v {other}", one=one, other=other)


def score(cup: Cup, match: Match) -> str | None:
    if cup.terms.best_of == 1 or not match.games:
        return None
    return "\N{EN DASH}".join(str(match.wins(player)) for player in match.people)


def link(stored: StoredCup, match: Match, message: int | None = None) -> str:
    return Link(stored.server, stored.channel_of(match.number), message)


def match_row(stored: StoredCup, match: Match, width: int) -> str:
    """Who meets whom, and how that stands."""
    if match.ending and len(match.people) < 2:
        if match.winner is None:
            return tr("Nobody goes through.")
        return tr("{player} has a bye.", player=f"**{named(stored, match.winner, width)}**")
    note = translate(_ENDINGS[match.ending]) if match.ending in _ENDINGS else None
    if match.ending is Ending.WON and not match.contested:
        note = tr("walkover")
    if match.table and match.number in stored.threads:
        note = f"[{tr_in('link to a match', 'Watch')}]({link(stored, match)})"
    elif match.table:
        note = tr_in("a match is in this channel", "here")
    elif match.stage is Stage.QUEUED and stored.cup.is_running:
        note = tr("queuing")
    return " · ".join(filter(None, [versus(stored, match, width), score(stored.cup, match), note]))


def entered(cup: Cup) -> str:
    return tr_n("{count} player", "{count} players", len(cup.entrants))
