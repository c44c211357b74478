import json
import time

from bot.me import personal_data
from bot.visitor import Place, Visitor
from storage.daily import attempts
from storage.daily import days as boxes
from tests import acting

HOUR = 60 * 60
DAY = 24 * HOUR


def is_over(message):
    return "🏁" in message.text


async def play(pub, user, choice=0, channel=None):
    """To the end, always taking the move in one position."""
    board = await pub.slash(user, "play daily", channel)
    while not is_over(board):
        await pub.press(user, board, acting.moves_on(board)[choice].label)
    return board


async def stored(pub, number):
    async with pub.database.read() as tx:
        attempt = await attempts.load(tx, pub.server, number)
        return attempt, attempt.run(await boxes.load(tx, pub.server, attempt.box))


async def exported(pub, user):
    visitor = Visitor(user.id, user.name, Place(pub.server, pub.here.id), 1)
    return json.loads((await personal_data.export(pub.bot.context, visitor)).content)


def new_account(pub, name):
    """A day old by the pub's clock."""
    return pub.world.user(name, days_old=1 + (time.time() - pub.now) / DAY)


async def erase(pub, user):
    question = await pub.slash(user, "me erase")
    await pub.press(user, question, question.buttons[0].label)


async def pick(pub, user, message, label):
    action = await acting.choose(pub.world, user, message, label)
    await pub.idle()
    return action.message


async def forge(pub, user, message, custom_id):
    action = await pub.world.press(user, message, custom_id)
    await pub.idle()
    return action.message
