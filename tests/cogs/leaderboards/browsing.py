"""Using menus, and sending presses that no message offers."""


async def pick(pub, user, message, label):
    """Choose from whichever menu has this label, and return the message that answers."""
    menu, value = next(
        (menu, option["value"])
        for menu in message.selects
        for option in menu["options"]
        if option["label"] == label
    )
    action = await pub.world.select(user, message, value, custom_id=menu["custom_id"])
    await pub.idle()
    return action.message


async def forge(pub, user, message, custom_id):
    action = await pub.world.press(user, message, custom_id)
    await pub.idle()
    return action.message
