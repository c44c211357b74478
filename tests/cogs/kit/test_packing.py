import pytest

from cogs.kit.packing import pack, unpack, unpack_by_position
from cogs.kit.presses import UnknownPress
from cogs.kit.screen import custom_id
from rules.games import GAMES
from rules.games.options import Option
from rules.table.terms import options_of

EVERY_KIND = [(game, night) for game in GAMES for night in (False, True)]


def values_of(option):
    return [option.span[0], option.span[-1]] if option.span else list(option.choices)


@pytest.mark.parametrize(("game", "night"), EVERY_KIND)
def test_every_value_comes_back_and_all_options_together_fit_a_button(game, night):
    options = options_of(GAMES[game], night=night)
    longest = {option.name: values_of(option)[-1] for option in options}
    singles = [{option.name: value} for option in options for value in values_of(option)]
    for typed in ({}, longest, *singles):
        packed = pack(options, typed)
        assert unpack(options, packed) == typed
        assert len(custom_id("offer", game, int(night), packed)) <= 100


def test_an_offer_outlives_a_new_option_and_a_new_order():
    options = options_of(GAMES["cant-stop"])
    typed = {"ante": 25, "board": "classic", "timer": 60}
    later = (Option("runners", "", 3, {3: "", 4: ""}), *reversed(options))
    assert pack(options, typed) == "vCh25KCjbyQ"
    assert unpack(later, "vCh25KCjbyQ") == typed


@pytest.mark.parametrize("packed", ["zzz", "zzz5", "5", "a", "vCh25KCjbyQ,"])
def test_nonsense_is_no_offer(packed):
    with pytest.raises(UnknownPress):
        unpack(options_of(GAMES["cant-stop"]), packed)


@pytest.mark.parametrize(
    ("game", "night", "packed", "typed"),
    [
        ("high-rollers", False, "5,8,1,2", "ante=5 timer=172800 pace=quick hints=off"),
        ("cant-stop", False, ",1,0,2,,,", "board=classic claims=own columns=5"),
        (
            "shut-the-box",
            False,
            ",3,3,,,,,,1,,,,1",
            "rounds=3 variant=thai ties=playoff for-the-box=True",
        ),
        (
            "shut-the-box",
            True,
            ",,,2,1,2,1,45,,,,,1",
            "tiles=12 closing=dice scoring=count one-die=total-six limit=45 prizes=50/30/20",
        ),
    ],
)
def test_the_order_of_the_first_release(game, night, packed, typed):
    found = unpack_by_position(game, packed, night=night)
    assert [f"{name}={value}" for name, value in found.items()] == typed.split()


async def test_a_button_of_the_first_release_opens_its_thread(pub):
    await pub.world.press(
        pub.bob, await pub.game("cant-stop", pub.ann), "pd:thread:cant-stop:0:5,1,,,,,"
    )
    await pub.idle()
    (thread,) = [channel for channel in pub.here.guild.channels if channel.parent]
    table = (await pub.bot.landlord.look_in(pub.server, thread.id)).table
    assert table.terms.chosen == {"ante": 5, "board": "classic"}
