"""Who counts as a new account."""

from storage.players import Person

NEW_FOR = 7 * 24 * 60 * 60

_DISCORD_EPOCH = 1_420_070_400


def of_age_at(user_id: int) -> float:
    """When a Discord account stops being new."""
    return _DISCORD_EPOCH + (user_id >> 22) / 1000 + NEW_FOR


def is_new(person: Person, now: float) -> bool:
    """A Discord account under 7 days old, or anybody who has lately been erased."""
    return person.user_id is None or now < max(of_age_at(person.user_id), person.new_until)
