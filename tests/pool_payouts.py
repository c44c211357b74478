"""What cards and sweepstakes should pay, worked out from the players' rules with no shared code."""


def right_picks(picks, results):
    return sum(
        pick == result and pick in "1X2" for pick, result in zip(picks, results, strict=True)
    )


def of_a_card(slips, results, entry):
    """`slips` are by entrant, earliest first. It is empty if every entry comes back."""
    right = {who: right_picks(picks, results) for who, picks in slips.items()}
    winners = [who for who in slips if right[who] == max(right.values()) > 0]
    paid = dict.fromkeys(winners, 0)
    for token in range(entry * len(slips) if winners else 0):
        paid[winners[token % len(winners)]] += 1
    return paid


def of_prizes(placed, percents, pot):
    """`placed` are those who hold the result's outcomes, in its order."""
    paid = dict.fromkeys(placed, 0)
    paid[placed[0]] = pot
    for who, percent in zip(placed[1:], percents[1:], strict=True):
        paid[who] += pot * percent // 100
        paid[placed[0]] -= pot * percent // 100
    return {who: amount for who, amount in paid.items() if amount}
