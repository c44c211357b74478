"""`/verify` makes a cup's draw again."""

from dataclasses import replace

import pytest

from storage.cups.rows import ROWS


async def verified(pub, **options):
    return (await pub.slash(pub.dee, "verify", **{"cup": 1} | options)).text


async def test_the_secret_is_shown_only_once_the_draw_is_made(pub, knockout):
    assert "no such cup" in await verified(pub)
    await knockout.open(3)
    stored = await knockout.stored()
    secret, early = stored.dice.secret.hex(), await verified(pub)
    assert "has had no draw" in early and secret not in early
    await pub.press(pub.ann, knockout.message, "Start")
    proof = await verified(pub)
    assert "✅" in proof and secret in proof and stored.cup.commitment in proof
    assert not any(player.name in proof for player in knockout.players)
    for other in ("game", "pool"):
        assert "only one of" in await verified(pub, **{other: 1})


def with_a_pair_swapped(cup):
    first, *rest = cup.matches
    return replace(cup, matches=(replace(first, players=first.players[::-1]), *rest))


@pytest.mark.rough
@pytest.mark.parametrize(
    ("column", "changed"),
    [
        ("secret", lambda _: "ab" * 32),
        ("state", lambda cup: ROWS.codec.encode_state(replace(cup, seeds=cup.seeds[::-1]))),
        ("state", lambda cup: ROWS.codec.encode_state(with_a_pair_swapped(cup))),
    ],
)
async def test_a_draw_that_was_changed_fails(pub, knockout, column, changed):
    cup = await (await knockout.start(4)).cup()
    async with pub.database.write(pub.server) as tx:
        was = await tx.value(f"SELECT {column} FROM cups")
        await tx.run(f"UPDATE cups SET {column} = ?", changed(cup))
    answer = await verified(pub)
    async with pub.database.write(pub.server) as tx:
        await tx.run(f"UPDATE cups SET {column} = ?", was)
    assert "fails its check" in answer and "✅" not in answer
