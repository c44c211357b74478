from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.game import places
from rules.pots import PODIUM, WINNER_TAKES_ALL, Bet, backing, share_pool, share_pot


@pytest.mark.parametrize(
    ("pot", "order", "forfeited", "percents", "paid"),
    [
        (30, (2, 1, 3), (), WINNER_TAKES_ALL, (0, 30, 0)),
        (20, (4, 1, 1, 1), (), WINNER_TAKES_ALL, (0, 7, 7, 6)),
        (100, (3, 1, 4, 2), (), PODIUM, (20, 50, 0, 30)),
        (100, (1, 1, 3, 4), (), PODIUM, (40, 40, 20, 0)),
        (100, (1, 2, 2, 2), (), PODIUM, (50, 17, 17, 16)),
        pytest.param(100, (1, 2), (), PODIUM, (70, 30), id="an unfilled prize goes to first"),
        pytest.param(100, (1, 3, 2), (1, 2), PODIUM, (100, 0, 0), id="a forfeit wins nothing"),
        (9, (1, 2, 3), (), PODIUM, (6, 2, 1)),
    ],
)
def test_prizes(pot, order, forfeited, percents, paid):
    assert share_pot(pot, order, forfeited, percents) == paid


@given(
    st.integers(0, 50_000_000),
    st.lists(st.integers(0, 4), min_size=1, max_size=12),
    st.integers(0, 3),
    st.sampled_from([WINNER_TAKES_ALL, PODIUM]),
)
def test_prizes_add_up_to_the_pot(pot, scores, leavers, percents):
    order = places([(0, score) for score in scores] + [(1, 0)] * leavers)
    paid = share_pot(pot, order, range(len(scores), len(order)), percents)
    assert sum(paid) == sum(paid[: len(scores)]) == pot
    assert min(paid) >= 0


@pytest.mark.parametrize(
    ("bets", "winners", "paid"),
    [
        pytest.param([(1, 10), (1, 30), (2, 20)], [1], (15, 45, 0), id="in proportion"),
        pytest.param([(1, 1), (2, 99), (3, 50)], [1, 2], (26, 124, 0), id="equal between winners"),
        pytest.param([(1, 10), (3, 50)], [1, 2], (60, 0), id="only backed winners"),
        pytest.param([(1, 10), (2, 5)], [3], (10, 5), id="nobody backed a winner"),
        pytest.param([(1, 1), (1, 2), (2, 1)], [1], (1, 3, 0), id="largest remainder"),
        pytest.param([(2, 2), (1, 5), (1, 5), (1, 5)], [1], (0, 6, 6, 5), id="then earliest"),
    ],
)
def test_the_side_pool(bets, winners, paid):
    assert share_pool([Bet(n, *bet) for n, bet in enumerate(bets)], winners) == paid


@given(
    st.lists(st.builds(Bet, st.integers(), st.integers(1, 5), st.integers(1, 10**6)), max_size=30),
    st.sets(st.integers(1, 5), min_size=1),
)
def test_a_pool_adds_up_exactly_and_a_winning_bet_never_loses(bets, winners):
    paid = share_pool(bets, winners)
    backed = any(bet.on in winners for bet in bets)
    assert sum(paid) == sum(bet.amount for bet in bets)
    for bet, amount in zip(bets, paid, strict=True):
        if bet.on in winners:
            assert amount >= bet.amount
        else:
            assert amount == (0 if backed else bet.amount)


@given(
    st.lists(st.builds(Bet, st.just(0), st.integers(1, 4), st.integers(1, 40)), max_size=12),
    st.sets(st.integers(1, 4), min_size=1),
)
def test_whole_numbers_divide_a_pool_as_exact_fractions_do(bets, winners):
    bets = [*bets, Bet(0, min(winners), 7)]
    backed = {bet.on for bet in bets} & winners
    part = Fraction(sum(bet.amount for bet in bets if bet.on not in backed), len(backed))
    exact = [(b.on in backed) * b.amount * (1 + part / backing(bets, b.on)) for b in bets]
    odd = int(sum(share % 1 for share in exact))
    lucky = sorted(range(len(bets)), key=lambda n: (-(exact[n] % 1), n))[:odd]
    assert share_pool(bets, winners) == tuple(int(x) + (n in lucky) for n, x in enumerate(exact))
