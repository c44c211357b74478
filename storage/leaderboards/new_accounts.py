"""Who counts as a new account."""

from storage.players import Person

_NEW_FOR = 7 * 24 * 60 * 60
_DISCORD_EPOCH = 1_420_070_400


def is_new(person: Person, now: float) -> bool:
    """A Discord account under 7 days old, or anybody who has lately been erased."""
    if person.user_id is None:
        return True
    created_at = _DISCORD_EPOCH + (person.user_id >> 22) / 1000
    return now < max(created_at + _NEW_FOR, person.new_until)
