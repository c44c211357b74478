"""A server that is ready to hand out roles."""

from tests.wire import Perm


async def let_bot_manage_roles(pub, *, may=True):
    pub.world.edit_role(pub.here.guild.bot_role, permissions=Perm.MANAGE_ROLES if may else 0)
    await pub.idle()


def role_manager(pub, name="Mo"):
    """A moderator who could assign any role below position 20. The bot's own is at 10."""
    user = pub.world.user(name, Perm.MANAGE_GUILD)
    user.roles.append(pub.world.role("staff", permissions=Perm.MANAGE_ROLES, position=20))
    return user
