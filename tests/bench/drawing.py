"""What a picture costs, beside encoding the same pixels as a plain RGB PNG.

Run `python -m tests.bench.drawing`. Times are CPU time, and include the alt text. Each board warms
its caches on some games and is then timed on others, so the sprites that it lacks are counted.
"""

from functools import partial
from io import BytesIO
from statistics import mean, quantiles
from time import process_time

from PIL import Image

from cogs.art.chart import history_chart
from cogs.art.podium import podium
from cogs.games import view_of
from rules.games import GAMES
from tests.cogs.games.games import positions, rules_of, seated

TABLES = {
    "box, 9 tiles": ("shut-the-box", {"rounds": 10}, 2),
    "box, 12 tiles": ("shut-the-box", {"rounds": 10, "tiles": 12}, 2),
    "box, double-shutter": ("shut-the-box", {"rounds": 10, "variant": "double-shutter"}, 2),
    "box, fecha-a-caixa": ("shut-the-box", {"rounds": 5, "variant": "fecha-a-caixa"}, 4),
    "Can't Stop, 2 players": ("cant-stop", {}, 2),
    "Can't Stop, 4 players": ("cant-stop", {}, 4),
    "Can't Stop, classic, 4": ("cant-stop", {"board": "classic"}, 4),
}
RGB_SAMPLES = 10


def milliseconds(job):
    start = process_time()
    job()
    return (process_time() - start) * 1000


def drawings(game, options, seats, seed):
    board, players = view_of(GAMES[game]), seated(seats)

    def draw(position):
        return board.picture(position, players, None).png

    return [partial(draw, position) for position in positions(rules_of(game, options), seats, seed)]


def report(name, jobs):
    times = [milliseconds(job) for job in jobs]
    pngs = [job() for job in jobs[:: len(jobs) // RGB_SAMPLES]]
    plain = [Image.open(BytesIO(png)).convert("RGB") for png in pngs]
    rgb = mean(milliseconds(partial(image.save, BytesIO(), "PNG")) for image in plain)
    print(
        f"{name:<24}{mean(times):>8.2f}{quantiles(times, n=20)[-1]:>8.2f}{rgb:>8.2f}"
        f"{mean(times) / rgb:>8.2f}{mean(map(len, pngs)) / 1000:>6.0f}"
    )


def main():
    print(f"{'picture':<24}{'mean ms':>8}{'p95 ms':>8}{'RGB ms':>8}{'ratio':>8}{'kB':>6}")
    for name, table in TABLES.items():
        for warm_up in drawings(*table, seed=0):
            warm_up()
        report(name, drawings(*table, seed=1))
    history = [n * 37 % 101 + 5 * n for n in range(50)]
    report("history chart", [partial(history_chart, history, history)] * 20)
    report("podium", [partial(podium, (1, 2, 3))] * 20)


if __name__ == "__main__":
    main()
