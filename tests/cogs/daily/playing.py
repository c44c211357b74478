from tests import acting

HOUR = 60 * 60
DAY = 24 * HOUR


def is_over(message):
    return "🏁" in message.text


async def play(pub, user, choice=0):
    """To the end, always taking the move in one position."""
    board = await pub.slash(user, "play daily")
    while not is_over(board):
        await pub.press(user, board, board.buttons[choice].label)
    return board


async def pick(pub, user, message, label):
    action = await acting.choose(pub.world, user, message, label)
    await pub.idle()
    return action.message


async def forge(pub, user, message, custom_id):
    action = await pub.world.press(user, message, custom_id)
    await pub.idle()
    return action.message
