from io import BytesIO

from PIL import Image

from cogs.art.chart import history_chart
from cogs.art.podium import podium


def size_of(png):
    return Image.open(BytesIO(png)).size


def test_any_history_can_be_charted():
    ratings = [[], [25.0], [25.0, 25.0], [25.1, 25.4], [25.4, 25.1], [-3.5, 1500.0]]
    tokens = [[0], [10**15, 0], list(range(5000))]
    charts = [history_chart(values, []) for values in ratings]
    charts += [history_chart([], values) for values in tokens]
    assert len(set(charts)) == len(charts)
    assert {size_of(chart)[0] for chart in charts} == {720}


def test_a_long_history_keeps_its_peak():
    def peak_at(game):
        return history_chart([], [500 if n == game else 100 for n in range(1000)])

    assert peak_at(101) != peak_at(901)


def test_podiums_are_wide_and_follow_the_places():
    podiums = [podium(places) for places in [(1,), (1, 2), (1, 2, 3), (1, 1, 3), (1,) * 50]]
    assert len(set(podiums)) == len(podiums)
    assert all(width >= 2 * height for width, height in map(size_of, podiums))
    assert podium((3, 1, 2, 4)) == podium((1, 2, 3))
