"""The log stores codes and values, and still reads the English that 1.0 stored."""

import json

import pytest

from bot.action_log import Done
from bot.nights import missed_nights
from cogs import locales
from cogs.kit.moderator_wording import describe
from cogs.kit.voice import Voice, speaking
from rules.refusal import Refusal
from rules.text.messages import Channel, Listed, Tokens, msg
from storage.admin import actions
from storage.admin.actions import Action, ActionKind
from storage.servers import ServerSettings
from tests.cogs.pseudo.english import english_in

NIGHT = {"night": 1, "channel": 5, "starts_at": 60, "weekly": False, "goes_on": False}
TOO_MUCH = Refusal(
    msg("Up to {most} in {where}.", most=Tokens(1200), where=Listed(map(Channel, (7, 8)), "or")),
    code="too-much",
)


def told(kind, details):
    stored = json.loads(json.dumps(details))
    return describe(Done(Action(kind, 0, details=stored), {}, ServerSettings()))


@pytest.mark.parametrize(
    ("kind", "details", "english"),
    [
        (ActionKind.HOUSE_RULES, {"game": "cant-stop", "rules": {}}, "of Can't Stop: none."),
        (ActionKind.HOUSE_RULES, {"game": "Can't Stop", "rules": {}}, "of Can't Stop: none."),
        (
            ActionKind.NIGHT_MISSED,
            NIGHT | {"cause": "night-channel-gone"},
            ". Its channel is gone. ",
        ),
        (
            ActionKind.NIGHT_MISSED,
            NIGHT | {"why": "Its channel is gone."},
            ". Its channel is gone. ",
        ),
        (
            ActionKind.NIGHT_MISSED,
            NIGHT | missed_nights.refused(TOO_MUCH),
            "1,200 tokens in <#7> or <#8>",
        ),
    ],
)
def test_old_and_new_rows_read_in_any_language(kind, details, english):
    assert english in told(kind, details)
    with speaking(Voice(locales.PSEUDO)):
        assert not english_in(told(kind, details))


def test_a_cause_that_only_the_first_release_knew_is_shown_as_it_was_stored():
    assert ". No ante today. " in told(ActionKind.NIGHT_MISSED, NIGHT | {"why": "No ante today."})


async def test_the_log_stores_no_english(pub, mod):
    await pub.slash(mod, "admin house-rules cant-stop", columns=4)
    await pub.slash(mod, "night schedule", day="today", time="13:00")
    await pub.restart(down_for=3 * 3_600)
    await pub.wait()
    async with pub.database.read() as tx:
        missed, _, rules = await actions.up_to(tx, pub.server, 3, 3)
    assert rules.details == {"game": "cant-stop", "rules": {"columns": 4}}
    assert missed.details["cause"] == "night-too-late"
    assert not {"why", "refusal"} & missed.details.keys()
