"""A command that has taken effect is never reported as failed."""

import pytest

from cogs.kit import text
from storage.database import Unavailable
from tests.wire import Fault, Perm

pytestmark = pytest.mark.rough
CALLBACK = "POST /interactions/*"


@pytest.mark.parametrize(
    ("command", "options", "wallet"),
    [
        ("give", {"amount": 7}, 493),
        ("bet", {"amount": 7}, 493),
        ("admin grant", {"amount": 7, "reason": "quiz"}, 500),
    ],
)
async def test_a_lost_answer_is_followed_by_word_that_it_worked(pub, command, options, wallet):
    mod = pub.world.user("Mo", Perm.MANAGE_GUILD)
    table = await pub.lobby("cant-stop", pub.ann)
    pub.world.inject(Fault(CALLBACK, 400))
    answer = await pub.slash(mod, command, player=pub.ann, **options)
    assert answer.ephemeral and "went through" in answer.text
    assert await pub.wallet(mod) == wallet
    assert await pub.wallet(pub.ann) == (500 if command == "bet" else 507)
    assert ("backed 7" in table.text) == (command == "bet")


@pytest.mark.parametrize("error", [Unavailable("full"), ZeroDivisionError()])
async def test_so_is_any_other_fault_after_the_commit(pub, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(text, "tokens", fail)
    assert "went through" in (await pub.slash(pub.ann, "daily")).text
    assert await pub.wallet(pub.ann) == 600
    assert "went through" not in (await pub.slash(pub.ann, "balance")).text


async def test_the_channel_is_told_when_the_interaction_is_lost(pub):
    pub.world.inject(Fault(CALLBACK, 404, code=10062, applied=True))
    await pub.slash(pub.ann, "daily")
    notice = pub.here.history()[-1]
    assert f"<@{pub.ann.id}>, that went through" in notice.text and not notice.pings


async def test_an_answer_that_arrived_after_all_is_left_alone(pub):
    pub.world.inject(Fault(CALLBACK, 400, applied=True))
    await pub.slash(pub.ann, "give", player=pub.bob, amount=7)
    (gift,) = pub.here.history()
    assert "gives **7** tokens" in gift.text
