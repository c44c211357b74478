"""What a keepsake shows and does. Its release wrote the answers down, and the tests ask again."""

from dataclasses import fields, is_dataclass
from datetime import datetime
from unittest import mock

from cogs.kit.presses import Router
from rules.games import GAMES
from storage import nights, players, seasons, servers
from storage.admin import actions
from storage.leaderboards import Board, Measure, Span, calendar, careers, ranking, scales
from storage.table import tables
from storage.trophies import reigns
from tests.wire import Channel, Guild, Message, Perm, Role, User
from tests.wire.messages import COMPONENTS_V2, EPHEMERAL, Interaction, Kind

A_MONTH = 30 * 24 * 60 * 60
BY_CHANCE = "entropy", "commitment"


def plain(value):
    """As JSON holds it."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value.isoformat() if isinstance(value, datetime) else value


def differences(was, now, where=""):
    """A line for each thing that was lost or changed. A new key or field is no difference."""
    if isinstance(was, dict) and isinstance(now, dict):
        pairs = [(key, was[key], now.get(key, "<missing>")) for key in was]
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        pairs = zip(range(len(was)), was, now, strict=True)
    else:
        return [] if was == now else [f"{where} was {was}, and is {now}"]
    return [line for key, a, b in pairs for line in differences(a, b, f"{where}/{key}")]


async def figures(database, scene, more_boards=()):
    server = scene["server"]
    async with database.read() as tx:

        async def rows(sql):
            return [tuple(row) for row in await tx.rows(sql)]

        settings = await servers.settings(tx, server)
        numbers = [number for (number,) in await rows("SELECT number FROM players ORDER BY 1")]
        people = await players.numbered(tx, server, numbers)
        lives = await careers.load(tx, server, numbers)
        found = {
            "settings": settings,
            "accounts": await rows(
                "SELECT kind, owner, balance FROM accounts WHERE balance <> 0 ORDER BY kind, owner"
            ),
            "ratings": await rows("SELECT player, game, mu, sigma FROM ratings ORDER BY 1, 2"),
            "season": await seasons.load(tx, server, 1),
            "box": await reigns.reigns(tx, server, 10),
            "nights": await nights.to_come(tx, server),
            "moderators' log": await actions.up_to(tx, server, scene["actions"], 100),
            **{f"player {n}": [people[n], lives[n]] for n in numbers},
        }
        today = await calendar.today(tx, server, settings.zone, scene["now"])
        boards = [
            Board(Measure.TOKENS),
            *(Board(Measure.RATING, game) for game in GAMES),
            *(
                Board(measure, game)
                for measure in (Measure.WINS, Measure.NET, Measure.BOXES)
                for game in ("", *GAMES)
            ),
            *await scales.played(tx, server),
            *more_boards,
        ]
        for board in boards:
            found[board.key] = {}
            for span in Span.DAY, Span.WEEK, Span.MONTH, Span.SEASON, Span.EVER:
                page = await ranking.page(tx, server, board, span, today.period(span))
                found[board.key][span.value] = [
                    (line.rank, line.person.number, line.figure, line.provisional)
                    for line in page.lines
                ]
    return plain(found)


async def move_in(pub, database, scene, after=A_MONTH):
    """Start the bot again, in the servers that the scene remembers."""
    await pub.stop_bot()
    numbers = {"regulars": scene["role"]} | scene.get("roles", {})
    roles = {name: Role(name, id=number) for name, number in numbers.items()}
    guild = Guild("The old pub", scene["server"], roles=list(roles.values()))
    guild.bot_role.permissions = Perm.MANAGE_ROLES
    pub.world.guilds[:] = [guild]
    pub.database, pub.server, pub.now = database, guild.id, scene["now"] + after
    users = {name: User(name, id=number) for name, number in scene["users"].items()}
    users["Mod"].permissions |= Perm.MANAGE_GUILD
    for name, held in scene.get("holders", {}).items():
        users[name].roles += [roles[role] for role in held]
    pub.world.users.update({user.id: user for user in users.values()})
    channels = {}
    for name, kept in scene["channels"].items():
        home = Guild(name, kept["server"]) if "server" in kept else guild
        if home is not guild:
            pub.world.guilds.append(home)
        channel = Channel(home, name, channels.get(kept.get("parent")), id=kept["id"])
        channels[name] = pub.world.add_channel(channel)
        for number, only_for in kept["messages"]:
            flags = COMPONENTS_V2 | (EPHEMERAL if only_for else 0)
            channel.messages[number] = Message(
                channel, number, flags=flags, only_for=users.get(only_for)
            )
    await pub.start_bot()
    await pub.idle()
    return users, channels


async def press(pub, users, channels, old):
    """Send what Discord would for an old button, menu or form. Returns the actions it logged."""
    channel, data = channels[old["channel"]], old["data"]
    message = channel.messages.get(old["message"]) or Message(channel, old["message"])
    kind = Kind.MODAL_SUBMIT if "components" in data else Kind.COMPONENT
    route, outcomes = Router.route, []

    async def watched(router, interaction):
        try:
            await route(router, interaction)
            outcomes.append("done")
        except Exception as error:
            outcomes.append(getattr(error, "code", repr(error)))
            raise

    async with pub.database.read() as tx:
        before = dict(await tx.rows("SELECT number, version FROM tables"))
    with mock.patch.object(Router, "route", watched):
        await pub.world._interact(Interaction(kind, users[old["user"]], channel, message), data)
        await pub.idle()
    assert outcomes == [old.get("answer", "done")], (data["custom_id"], outcomes)
    logged = []
    async with pub.database.read() as tx:
        for number, version in await tx.rows("SELECT number, version FROM tables ORDER BY number"):
            if version != before.get(number):
                log = await tables.ROWS.log(tx, pub.server, number)
                logged += [entry.action for entry in log[before.get(number, -1) + 1 :]]
    return [
        {"action": name} | {key: v for key, v in plain(action).items() if key not in BY_CHANCE}
        for action in logged
        if (name := type(action).__name__) not in ("GiveTime", "Nudge")
    ]
