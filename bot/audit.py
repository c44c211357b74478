"""The audit, of everything that the bot stores."""

from bot.kinds import new_context
from storage import audit
from storage.database import Database
from storage.database.progress import Progress, unreported


async def problems(database: Database, progress: Progress = unreported) -> list[str]:
    return await audit.problems(database, [*new_context(database).contests], progress)
