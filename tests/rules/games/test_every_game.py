"""What must hold for every game, whatever its options and whoever walks away."""

from contextlib import suppress
from random import Random

import pytest

from rules.games import GAMES
from rules.games.coach import Level
from rules.games.game import Move
from rules.record import check, dumps, loads, record_of
from rules.refusal import Refusal
from rules.table import Phase, Terms, apply, lobby, play, replay, timing
from rules.table import actions as do
from rules.table.terms import PUB_GAME
from tests.rules.playing import Sitting, seeded_dice

MOST_ACTIONS = 5_000


def any_table(game, seed):
    """A game just begun, with options, seats and bets drawn at random."""
    chance = Random(seed)
    terms = Terms(game, night=game == PUB_GAME and chance.random() < 0.3)
    for option in chance.sample(terms.options, len(terms.options)):
        if chance.random() < 0.5:
            with suppress(Refusal):
                terms = terms.agree({option.name: chance.choice(list(option.choices) or [45])})
    sitting = Sitting(game, terms.chosen, people=1, dice=seeded_dice(seed), night=terms.night)
    for player in range(2, chance.randint(2, 6)):
        computer = do.SeatComputer(1, lobby.next_computer(sitting.table), Level.EXPERT)
        with suppress(Refusal):
            sitting.do(computer) if chance.random() < 0.2 else sitting.join(player)
    for punter in range(10, 10 + chance.randrange(4)):
        backed = chance.choice(sitting.table.seats).player
        sitting.do(do.PlaceBet(punter, backed, chance.randint(1, 99)))
    try:
        return sitting.start()
    except Refusal:
        return sitting.join(9).start()


def act(sitting, chance, absence):
    table, luck = sitting.table, chance.random()
    sitting.now += 1
    if luck < absence / 4:
        sitting.forfeit(chance.choice(sorted(table.game_on.people)))
    elif luck < absence and not any(table.seats[seat].level for seat in sitting.due):
        sitting.time_out()
    else:
        sitting.press_any(chance)


def assert_only_offered_moves_are_accepted(sitting, seen):
    for seat in range(len(sitting.table.seats)):
        for press in seen - set(play.presses(sitting.table, seat)):
            with pytest.raises(Refusal):
                apply(sitting.table, sitting.button(seat, press), sitting.dice, sitting.now)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES)
def test_a_game_at_random(game, seed):
    sitting, chance = any_table(game, seed), Random(seed)
    absence, seen = chance.choice([0, 0.02, 0.3]), {(Move("cheat"),)}
    while sitting.table.is_running:
        assert len(sitting.log) < MOST_ACTIONS
        assert timing.due_at(sitting.table) is not None
        assert all(play.presses(sitting.table, seat) for seat in sitting.due)
        seen.update(play.presses(sitting.table, sitting.due[0]))
        if chance.random() < 0.02:
            assert_only_offered_moves_are_accepted(sitting, seen)
        act(sitting, chance, absence)

    table = sitting.table
    assert not any(n for account, n in sitting.balances.items() if account.kind in ("pot", "pool"))
    assert [outcome.table for outcome in replay(sitting.log, sitting.dice)][-1] == table
    if table.phase is Phase.CALLED_OFF:
        assert not any(sitting.balances.values())
        return
    assert table.winners
    assert sum(table.result.prizes) == table.pot
    assert not any(table.result.prizes[seat] for seat in table.game_on.forfeited)
    record = record_of(table, sitting.steps, sitting.dice.secret)
    assert check(loads(dumps(record).encode())) == table.game_on


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", GAMES)
def test_the_quick_pace_plays_the_same_game_from_the_same_dice(game, seed):
    normal = Sitting(game, {"pace": "normal"}, dice=seeded_dice(seed)).start().play_out(seed)
    quick = Sitting(game, {"pace": "quick"}, dice=seeded_dice(seed)).start()
    moves = tuple(step.event.move for step in normal.steps)
    while quick.table.is_running:
        seat, rest = quick.due[0], moves[len(quick.steps) :]
        (press,) = (p for p in play.presses(quick.table, seat) if p == rest[: len(p)])
        quick.do(quick.button(seat, press))
    assert quick.steps == normal.steps


@pytest.mark.parametrize("game", GAMES)
def test_every_value_of_every_option_can_be_put_in_words(game):
    for option in Terms(game).options:
        for value in option.choices:
            rules = Sitting(game, {option.name: value}).table.rules
            assert rules.scale
            assert all(rules.in_words())
