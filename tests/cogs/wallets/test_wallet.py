"""`/balance`, `/daily` and `/give`, as a player sees them."""

import asyncio

import pytest

from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger


async def grant(pub, notes):
    async with pub.database.write(pub.server) as tx:
        for n, note in enumerate(notes):
            transfer = Transfer(HOUSE, wallet(1), 7, Reason.GRANT)
            await ledger.post(tx, pub.server, transfer, key=f"grant:{n}", now=pub.now, note=note)


async def test_a_newcomer_sees_the_starting_tokens_in_private(pub):
    answer = await pub.slash(pub.ann, "balance")
    assert answer.text.startswith("**500** tokens")
    assert answer.ephemeral
    assert await pub.wallet(pub.ann) == 500


async def test_a_balance_shows_stakes_and_reasons(pub):
    await pub.slash(pub.ann, "daily")
    await pub.slash(pub.ann, "give", player=pub.bob, amount=30)
    await pub.slash(pub.world.user("@everyone"), "give", player=pub.ann, amount=4)
    await grant(pub, ["**quiz** <@1>\n# winner"])
    await pub.lobby("shut-the-box", pub.ann, ante=20)
    await pub.slash(pub.ann, "bet", player=pub.ann, amount=5)

    shown = (await pub.slash(pub.ann, "balance")).text
    assert [line.partition(" · <t:")[0] for line in shown.splitlines()] == [
        "**556** tokens in your wallet",
        "**25** more staked in game 1",
        "-# Latest transfers",
        "**−5** Bet on game 1",
        "**−20** Ante in game 1",
        r"**+7** Granted by a moderator: \*\*quiz\*\* \<\@1\> \# winner",
        r"**+4** Gift from \@everyone",
        "**−30** Gift to Bob",
        "**+100** Daily claim",
        "**+500** Welcome to the pub",
    ]


async def test_the_longest_notes_fit(pub):
    await pub.slash(pub.ann, "balance")
    await grant(pub, ["*" * 2_000] * 12)
    assert (await pub.slash(pub.ann, "balance")).text.count("Granted") == 10


async def test_tokens_go_by_the_servers_name(pub):
    await pub.configure(token_name="beer_mats")
    assert (await pub.slash(pub.ann, "balance")).text.startswith(r"**500** beer\_mats")
    assert r"**100** beer\_mats" in (await pub.slash(pub.ann, "daily")).text
    gift = await pub.slash(pub.ann, "give", player=pub.bob, amount=2)
    assert gift.text == r"🎁 **Ann** gives **2** beer\_mats to **Bob**."
    assert not gift.ephemeral and not gift.pings


async def test_two_claims_together_credit_once(pub):
    answers = await asyncio.gather(pub.slash(pub.ann, "daily"), pub.slash(pub.ann, "daily"))
    assert sorted("already claimed" in answer.text for answer in answers) == [False, True]
    assert await pub.wallet(pub.ann) == 600


@pytest.mark.parametrize("amount", [-5, 0, 501, 2**53 - 1])
async def test_a_bad_amount_is_refused_in_private(pub, amount):
    answer = await pub.slash(pub.ann, "give", player=pub.bob, amount=amount)
    assert answer.ephemeral
    assert ("you have 500" if amount == 501 else "from 1 to 1,000,000") in answer.text
    assert await pub.wallet(pub.bob) is None


async def test_nobody_gives_to_themselves_or_a_bot(pub):
    assert "yourself" in (await pub.slash(pub.ann, "give", player=pub.ann, amount=1)).text
    assert "a bot" in (await pub.slash(pub.ann, "give", player=pub.world.bot_user, amount=1)).text
    assert await pub.wallet(pub.world.bot_user) is None


@pytest.mark.rough
@pytest.mark.parametrize("command", ["give", "bet"])
async def test_a_command_delivered_twice_counts_once(pub, monkeypatch, command):
    await pub.lobby("shut-the-box", pub.bob)
    dispatch = pub.world.gateway.dispatch
    monkeypatch.setattr(pub.world.gateway, "dispatch", lambda *e: (dispatch(*e), dispatch(*e)))
    answer = await pub.slash(pub.ann, command, player=pub.bob, amount=30)
    assert "**30** tokens" in answer.text
    assert await pub.wallet(pub.ann) == 470
