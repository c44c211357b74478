"""The one line with which a result announces new badges."""

from collections.abc import Mapping, Sequence

from cogs.kit import text
from cogs.kit.voice import tr_n, translate
from rules.ranking.badges import BADGES, Badge
from rules.text.messages import Listed
from storage.players import Person
from storage.trophies.badges.rows import Earned

_MOST_NAMED = 3


def announcement(earned: Sequence[Earned], people: Mapping[int, Person]) -> str:
    """Nothing, if there are none. In a crowd, whoever is not in `people` is only counted."""
    by_player: dict[int, list[Badge]] = {}
    for player, badge in earned:
        by_player.setdefault(player, []).append(badge)
    named = [player for player in by_player if player in people][:_MOST_NAMED]
    sentences = [
        tr_n(
            "New badge for {player}: {badges}.",
            "New badges for {player}: {badges}.",
            len(by_player[player]),
            player=text.name(people[player], 20),
            badges=Listed(map(titled, by_player[player])),
        )
        for player in named
    ]
    if others := len(by_player) - len(named):
        sentences.append(
            tr_n(
                "{count} other player has a new badge.",
                "{count} other players have new badges.",
                others,
            )
        )
    return " ".join(sentences)


def titled(badge: Badge) -> str:
    return f"{BADGES[badge].emoji}\N{NO-BREAK SPACE}**{translate(BADGES[badge].name)}**"
