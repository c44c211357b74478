"""What players do at tables."""

from bot.table import claims, computers
from bot.table.challenges import Rival
from bot.visitor import Place, Visitor
from rules.games import GAMES
from rules.games.coach import Level
from rules.pubs import is_chat, key_of_chat
from rules.refusal import Refusal
from rules.table import Phase, Terms, actions, silence
from rules.table.current_tuning import COLOURS
from rules.table.lobby import next_computer
from rules.table.play import presses
from rules.table.terms import PUB_GAME
from rules.tokens import MOST_AT_ONCE

AMOUNTS = (1, 3, 7, 10, 10, 25, 33, 100, 450)
BAD_AMOUNTS = (-5, 0, MOST_AT_ONCE + 1, 2**53 - 1)


def amount(rng):
    return rng.choice(BAD_AMOUNTS if rng.random() < 0.05 else AMOUNTS)


def visitor(pub, server=None, channel=None, user=None):
    """Whatever is not given is left to chance."""
    server = server or pub.rng.choice(list(pub.channels))
    place = Place(server, channel or pub.rng.choice(pub.channels[server]))
    user = user or pub.rng.choice(pub.users)
    return Visitor(user, f"Regular {user % 100 + (pub.rng.random() < 0.01)}", place, next(pub.ids))


def visitor_anywhere(pub):
    """For what is offered in chats too."""
    if pub.rng.random() < 0.8:
        return visitor(pub)
    chat = pub.rng.choice(pub.chats)
    return visitor(pub, key_of_chat(chat), chat)


def some_table(pub, phase=None, *, chats=True):
    """One table gets most of the attention, so that long games are played out too."""
    keys = [
        key
        for key, (channel, table) in pub.witness.open.items()
        if phase in (None, table.phase) and channel not in pub.deleted
        if chats or not is_chat(key[0])
    ]
    if not keys:
        return None
    if phase is Phase.PLAYING:
        if pub.favourite not in keys:
            pub.favourite = pub.rng.choice(keys)
        if pub.rng.random() < 0.6:
            keys = [pub.favourite]
    key = pub.rng.choice(keys)
    return key[0], *pub.witness.open[key]


def user_of(pub, server, player):
    """Now and then it is somebody else who presses."""
    return pub.witness.books[server].users.get(player) if pub.rng.random() > 0.02 else None


def terms_typed(rng, game, night):
    """A few options at random. Those that conflict are mostly left out."""
    terms = Terms(game, night=night)
    for option in terms.options:
        if rng.random() < {"ante": 0.7, "variant": 0.5}.get(option.name, 0.25):
            choices = list(option.choices or (10, 45))
            value = amount(rng) if option.name == "ante" else rng.choice(choices)
            try:
                terms = terms.agree({option.name: value})
            except Refusal:
                if rng.random() < 0.1:
                    return terms.chosen | {option.name: value}
    return terms.chosen


def open_table(pub):
    night = pub.rng.random() < 0.15
    game = PUB_GAME if night else pub.rng.choice([PUB_GAME, *GAMES])
    host = visitor(pub) if night else visitor_anywhere(pub)
    typed = terms_typed(pub.rng, game, night)

    async def deed():
        return await _answer(pub, await pub.landlord.open(host, game, typed, night=night))

    return deed


def challenge(pub):
    game, host, rival = pub.rng.choice(list(GAMES)), visitor_anywhere(pub), visitor(pub)
    typed, against = terms_typed(pub.rng, game, False), Rival(rival.user_id, rival.name)

    async def deed():
        return await _answer(pub, await pub.landlord.open(host, game, typed, against=against))

    return deed


def answer_a_challenge(pub):
    waiting = [
        (key[0], *found)
        for key, found in pub.witness.open.items()
        if found[1].absent and found[0] not in pub.deleted
    ]
    if not waiting:
        return None
    found = pub.rng.choice(waiting)
    entropy, ante = next(pub.ids), found[2].ante
    intent = pub.rng.choice([actions.Decline, lambda me: actions.Join(me, entropy, ante)])
    return _press(pub, found, found[2].absent[0], intent, once=True)


def press_ready(pub):
    waiting = [
        (key[0], *found)
        for key, found in pub.witness.open.items()
        if found[1].asked and found[0] not in pub.deleted
    ]
    if not waiting:
        return None
    found, entropy = pub.rng.choice(waiting), next(pub.ids)
    player = pub.rng.choice(sorted(found[2].asked))
    return _press(pub, found, player, lambda me: actions.Ready(me, entropy))


def rematch(pub):
    if not pub.witness.closed:
        return None
    (server, number), channel, table = pub.rng.choice(pub.witness.closed)
    if channel in pub.deleted:
        return None
    guest = visitor(pub, server, channel, user_of(pub, server, table.host))

    async def deed():
        sitting, _ = await pub.landlord.rematch(guest, number)
        return await _answer(pub, sitting)

    return deed


def join(pub):
    if found := some_table(pub, Phase.LOBBY):
        entropy, ante = next(pub.ids), found[2].ante
        return _press(pub, found, None, lambda me: actions.Join(me, entropy, ante), once=True)
    return None


def bet(pub):
    if (found := some_table(pub, Phase.LOBBY)) and found[2].seats:
        on, stake = pub.rng.choice(found[2].seats).player, amount(pub.rng)
        return _press(pub, found, None, lambda me: actions.PlaceBet(me, on, stake))
    return None


def amend_a_bet(pub):
    if (found := some_table(pub, Phase.LOBBY)) and found[2].bets:
        punter, on = pub.rng.choice(found[2].bets).punter, pub.rng.choice(found[2].runners)
        intent = pub.rng.choice([actions.WithdrawBet, lambda me: actions.MoveBet(me, on)])
        return _press(pub, found, punter, intent, once=True)
    return None


def host(pub):
    if not (found := some_table(pub, Phase.LOBBY)):
        return None
    rng, table = pub.rng, found[2]
    option = rng.choice([option for option in table.terms.options if option.in_lobby])
    value, colour = rng.choice(list(option.choices)), rng.randrange(len(COLOURS))
    level = Level.EXPERT if table.ante else rng.choice(list(Level))
    entropy, computer = next(pub.ids), next_computer(table)
    intents = {
        (lambda me: actions.Start(me, entropy)): 8 if table.seats[1:] else 1,
        (lambda me: actions.SeatComputer(me, computer, level)): 4,
        (lambda me: actions.RemoveComputer(me, computer + 1)): 1,
        (lambda me: actions.Change(me, option.name, value)): 2,
        (lambda me: actions.PickColour(me, colour)): 1,
        (lambda me: actions.RemovePlayer(me, max(table.people, default=0))): 1,
        actions.Cancel: 0.5,
    }
    (intent,) = rng.choices(list(intents), list(intents.values()))
    return _press(pub, found, table.host, intent)


def play_a_computer(pub):
    """A lone host adds one and starts, which `host` seldom does before somebody else sits down."""
    alone = [
        (server, channel, table)
        for (server, _), (channel, table) in pub.witness.open.items()
        if table.phase is Phase.LOBBY and len(table.people) == 1 and channel not in pub.deleted
        if not (table.reserved or table.terms.night or table.terms.for_the_box)
    ]
    if not alone:
        return None
    found = pub.rng.choice([lobby for lobby in alone if lobby[2].computers] or alone)
    table, entropy = found[2], next(pub.ids)
    if table.computers:
        return _press(pub, found, table.host, lambda me: actions.Start(me, entropy))
    level, computer = Level.EXPERT if table.ante else Level.NOVICE, next_computer(table)
    return _press(pub, found, table.host, lambda me: actions.SeatComputer(me, computer, level))


def move(pub):
    if not (found := some_table(pub, Phase.PLAYING)):
        return None
    table = found[2]
    if not (due := sorted(table.match.due - table.match.computers)):
        return pub.tick
    index = pub.rng.choice(due)
    seat, press = table.seats[index], pub.rng.choice(presses(table, index))
    return _press(
        pub, found, seat.player, lambda me: actions.Play(me, index, seat.presses, press), once=True
    )


def take_hint(pub):
    if found := some_table(pub, Phase.PLAYING):
        return _press(pub, found, pub.rng.choice(found[2].people), actions.TakeHint)
    return None


def leave(pub):
    if (found := some_table(pub)) and found[2].people:
        player, forfeit = pub.rng.choice(found[2].people), pub.rng.random() < 0.7
        return _press(pub, found, player, lambda me: actions.Leave(me, forfeit), once=True)
    return None


def resign(pub):
    """The question may have been asked long before it is answered."""
    if not (found := some_table(pub, Phase.PLAYING)):
        return None
    player = pub.rng.choice(found[2].people)
    confirm = _press(pub, found, player, lambda me: actions.Leave(me, True), once=True)
    if pub.rng.random() < 0.3:
        return None  # it stays among the old buttons

    async def deed():
        sitting = await confirm()
        pub.seen["resigned"] += 1
        return sitting

    deed.counts_once = True
    return deed


def claim(pub):
    """Mostly where somebody has been silent for long enough, and now and then too soon."""
    until = pub.now + (86_400 if pub.rng.random() < 0.03 else 0)
    silent = [
        (server, channel, table)
        for (server, _), (channel, table) in pub.witness.open.items()
        if (first := silence.claim_from(table)) and first <= until
    ]
    if not silent:
        return None
    server, channel, table = pub.rng.choice(silent)
    rival = visitor(pub, server, channel, user_of(pub, server, pub.rng.choice(table.people)))

    async def deed():
        return await _answer(pub, await claims.claim(pub.landlord, rival, table.number))

    return deed


def skip(pub):
    watched = [
        (server, channel, table)
        for (server, _), (channel, table) in pub.witness.open.items()
        if table.match and table.match.due & table.match.computers and channel not in pub.deleted
    ]
    if not watched:
        return None
    server, channel, table = pub.rng.choice(watched)
    presser = visitor(pub, server, channel, user_of(pub, server, pub.rng.choice(table.people)))
    turn = table.match.position.turn

    async def deed():
        sitting = await computers.skip(pub.landlord, pub.workers, presser, table.number, turn)
        pub.seen["skipped"] += bool(sitting.table.whole_turn)
        await pub.display.answer(sitting)  # not returned, as it may be the table as it already was

    pub.old_presses.append((channel, deed))
    return deed


def press_an_old_button(pub):
    old = [deed for channel, deed in pub.old_presses if channel not in pub.deleted]
    return pub.rng.choice(old) if old else None


def press_from_elsewhere(pub):
    """A table's button, forged in another channel, by somebody who sits there."""
    if not (found := some_table(pub)):
        return None
    server, _, table = found
    forger = visitor(pub, server, next(pub.ids), user_of(pub, server, table.host))

    async def deed():
        await pub.landlord.press(forger, table.number, lambda me: actions.Leave(me, True))
        raise AssertionError("a press from another channel was accepted")

    return deed


def _press(pub, found, player, intent, *, once=False):
    server, channel, table = found
    presser = visitor(pub, server, channel, user_of(pub, server, player))

    async def deed():
        return await _answer(pub, await pub.landlord.press(presser, table.number, intent))

    deed.counts_once = once
    pub.old_presses.append((channel, deed))
    return deed


async def _answer(pub, sitting):
    await pub.display.answer(sitting)
    return sitting


WEIGHTS = {
    move: 600,
    open_table: 50,
    challenge: 20,
    answer_a_challenge: 60,
    press_ready: 60,
    rematch: 10,
    join: 70,
    bet: 30,
    amend_a_bet: 15,
    host: 50,
    play_a_computer: 200,
    take_hint: 3,
    leave: 3,
    resign: 8,
    claim: 300,
    skip: 90,
    press_an_old_button: 20,
    press_from_elsewhere: 2,
}
