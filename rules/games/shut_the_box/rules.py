"""One full set of rules for Shut the Box, made from its options."""

from dataclasses import dataclass

from rules.games.game import Setting
from rules.games.options import Chosen
from rules.games.shut_the_box.box import Box
from rules.games.shut_the_box.options import (
    CLOSING,
    FIXED_BY_VARIANT,
    LIMIT,
    ONE_DIE,
    OPENING,
    ROUNDS,
    SCORING,
    SEVENS,
    SHUT_WINS,
    TIES,
    TILES,
    VARIANT,
)
from rules.games.shut_the_box.position import Contest, ShutTheBox
from rules.games.usual import usual
from rules.refusal import Refusal
from rules.text.messages import Number, msg, msg_n

_MOST_SEATS = 8
NIGHT_SEATS = 50
NIGHT_ROUNDS = 5
ELIMINATION_ROUNDS = 50
FOUR_SIDED = "fecha-a-caixa"


def tuning() -> Chosen:
    return {
        "most_seats": _MOST_SEATS,
        "night_seats": NIGHT_SEATS,
        "night_rounds": NIGHT_ROUNDS,
        "elimination_rounds": ELIMINATION_ROUNDS,
    }


@dataclass(frozen=True)
class Rules:
    variant: str
    box: Box
    contest: Contest
    most_seats: int

    @classmethod
    def from_options(cls, chosen: Chosen, setting: Setting) -> "Rules":
        _refuse_conflicts(chosen, setting)
        variant, limit = VARIANT.of(chosen), LIMIT.of(chosen)
        fixed = FIXED_BY_VARIANT[variant]
        box = Box(
            TILES.of(fixed if TILES.name in fixed else chosen),
            CLOSING.of(fixed if CLOSING.name in fixed else chosen),
            ONE_DIE.of(fixed if ONE_DIE.name in fixed else chosen),
            SCORING.of(fixed if SCORING.name in fixed else chosen),
            back_row=variant == "double-shutter",
            opening=OPENING.of(chosen),
            sevens=SEVENS.of(chosen),
        )
        if chosen.get(SEVENS.name) == "unlucky" and box.closing != "any":
            raise Refusal(_seven_never_shuts(variant), code="seven-never-shuts")
        contest = Contest(
            rounds=_rounds(chosen, setting),
            limit=limit,
            playoff=setting.one_winner or TIES.of(chosen) == "playoff",
            together=setting.night or variant == FOUR_SIDED,
            shut_wins=SHUT_WINS.of(chosen),
        )
        if setting.night:
            seats = usual(chosen, "night_seats", NIGHT_SEATS)
        else:
            seats = 4 if variant == FOUR_SIDED else usual(chosen, "most_seats", _MOST_SEATS)
        return cls(variant, box, contest, seats)

    @property
    def together(self) -> bool:
        return self.contest.together

    @property
    def scale(self) -> str:
        box = self.box
        # The usual house rules add nothing, so that the boards from before them keep their names.
        house = [rule for rule in (box.opening, box.sevens) if rule not in ("any", "plain")]
        house += [SHUT_WINS.name] * self.contest.shut_wins
        if box.back_row:
            return ", ".join([self.variant, *house])
        play = [] if self.variant == "thai" else [box.closing, box.one_die]
        variant = [] if self.variant == "plain" else [self.variant]
        return ", ".join([*variant, f"{box.tiles} tiles", *play, box.scoring, *house])

    def check_seats(self, players: int, *, starting: bool) -> None:
        if starting and self.contest.limit and players < 2:
            raise Refusal(
                msg("Elimination needs two players. Wait for a friend, or add a computer."),
                code="elimination-needs-two",
            )

    def in_words(self) -> list[str]:
        box, contest = self.box, self.contest
        ties = TIES.choices["playoff" if contest.playoff else "share"]
        play = (
            [
                msg("A back tile can be shut once the tile before it is"),
                msg("You may roll one die once the exposed tiles add up to 6 or less"),
                msg("Open front tiles score double"),
            ]
            if box.back_row
            else [ONE_DIE.choices[box.one_die], SCORING.choices[box.scoring]]
        )
        return [
            *([] if self.variant in ("plain", "full-house") else [VARIANT.choices[self.variant]]),
            msg("{tiles} tiles in each row", tiles=box.tiles)
            if box.back_row
            else TILES.choices[box.tiles],
            *([CLOSING.choices[box.closing]] if box.closing in CLOSING.choices else []),
            *play,
            *([OPENING.choices[box.opening]] if box.opening != "any" else []),
            *([SEVENS.choices[box.sevens]] if box.sevens != "plain" else []),
            _how_to_win(contest),
            *([SHUT_WINS.choices[True]] if contest.shut_wins else []),
            ties,
        ]

    def begin(self, players: int, first: int) -> ShutTheBox:
        return ShutTheBox.begin(self.box, self.contest, players, first)


def _seven_never_shuts(variant: str) -> str:
    return msg(
        "With `{rule}`, only a roll of 7 can shut the 7, so with `sevens: unlucky` nobody could "
        "shut the box. Leave one of them out.",
        rule="variant: thai" if variant == "thai" else "closing: dice",
    )


def goal(chosen: Chosen, setting: Setting) -> str:
    return _how_to_win(Rules.from_options(chosen, setting).contest)


def _how_to_win(contest: Contest) -> str:
    return (
        msg("Reach {limit} and you are out; the last one in wins", limit=Number(contest.limit))
        if contest.limit
        else msg_n(
            "{count} round; the lowest score wins",
            "{count} rounds; the lowest score wins",
            contest.rounds,
        )
    )


def _rounds(chosen: Chosen, setting: Setting) -> int:
    if LIMIT.of(chosen):
        return usual(chosen, "elimination_rounds", ELIMINATION_ROUNDS)
    if setting.night and ROUNDS.name not in chosen:
        return usual(chosen, "night_rounds", NIGHT_ROUNDS)
    return ROUNDS.of(chosen)


def _refuse_conflicts(chosen: Chosen, setting: Setting) -> None:
    variant = VARIANT.of(chosen)
    for name, value in FIXED_BY_VARIANT[variant].items():
        if chosen.get(name, value) != value:
            raise Refusal(
                msg(
                    "`variant: {variant}` decides `{option}` itself. Leave one of them out.",
                    variant=variant,
                    option=name,
                ),
                code="variant-decides",
            )
    if LIMIT.name in chosen and ROUNDS.name in chosen:
        raise Refusal(
            msg("`limit` plays elimination in place of `rounds`. Leave one of them out."),
            code="limit-and-rounds",
        )
    if setting.night and variant == FOUR_SIDED:
        raise Refusal(
            msg(
                "`{variant}` seats only four, so it cannot be played on a pub night.",
                variant=FOUR_SIDED,
            ),
            code="too-small-for-night",
        )
