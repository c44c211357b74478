from bot.cli.demo import SEATS
from rules.cups.terms import LIMITS
from tests.screenshots.cups import played
from tests.screenshots.stage import open_stage


def test_the_demo_has_enough_people_for_a_sweepstake_on_a_cup():
    assert len(SEATS) >= LIMITS.fewest_entrants + 2


async def test_the_demo_has_enough_people_to_play_a_cup_to_its_end_in_one_channel(tmp_path):
    async with open_stage(tmp_path) as stage:
        assert "wins the cup" in (await played(stage, size=3, matches=2)).text
