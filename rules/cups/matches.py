"""What a cup makes of the news from its tables. News of any other table is stale."""

from dataclasses import replace

from rules.cups.actions import GameOver, Seated, TableCalledOff, TableOpened, WaitOver
from rules.cups.bracket import decided, put
from rules.cups.stakes import call_off
from rules.cups.state import Cup, Ending, Game, Match, Stage, Why
from rules.refusal import Stale


def table_opened(cup: Cup, news: TableOpened) -> Cup:
    match = next((match for match in cup.queue if match.number == news.match), None)
    if match is None or cup.match_at(news.table):
        raise Stale
    return _seat(cup, replace(match, stage=Stage.SEATING, table=news.table), news.seated)


def seated(cup: Cup, news: Seated) -> Cup:
    # Both may have sat down at a table that still waits for one of them, and can still be left.
    match = _at(cup, news.table, Stage.SEATING, Stage.PLAYING)
    if match.seated == set(news.players):
        raise Stale
    return _seat(cup, match, news.players)


def wait_over(cup: Cup, news: WaitOver) -> Cup:
    match = _at(cup, news.table, Stage.SEATING)
    return put(cup, decided(match, Ending.NO_SHOW, tuple(match.seated)))


def game_over(cup: Cup, news: GameOver) -> Cup:
    match = _at(cup, news.table, Stage.PLAYING)
    if not set(news.winners) <= set(match.people):
        raise ValueError(f"table {news.table} was won by somebody outside its match")
    match = replace(match, replays=0, contested=match.contested or not news.walkover)
    if len(news.winners) == 1:
        (winner,) = news.winners
        match = replace(match, games=(*match.games, Game(news.table, winner)))
        if match.wins(winner) > cup.terms.best_of // 2:
            return put(cup, decided(match, Ending.WON, news.winners))
    return put(cup, _queued(match))


def table_called_off(cup: Cup, news: TableCalledOff) -> Cup:
    match = _at(cup, news.table, Stage.SEATING, Stage.PLAYING)
    if news.nobody_played:
        return put(cup, decided(match, Ending.NOBODY_PLAYED))
    cup = put(cup, _queued(replace(match, replays=match.replays + 1)))
    return call_off(cup, Why.UNPLAYABLE) if match.replays >= cup.terms.limits.most_replays else cup


def _at(cup: Cup, table: int, *stages: Stage) -> Match:
    match = cup.match_at(table)
    if match is None or match.stage not in stages:
        raise Stale
    return match


def _seat(cup: Cup, match: Match, players: tuple[int, ...]) -> Cup:
    sitting = frozenset(players).intersection(match.people)
    stage = Stage.PLAYING if len(sitting) == 2 else Stage.SEATING
    return put(replace(cup, sat=cup.sat | sitting), replace(match, stage=stage, seated=sitting))


def _queued(match: Match) -> Match:
    return replace(match, stage=Stage.QUEUED, table=None)
