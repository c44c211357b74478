from io import BytesIO

from PIL import Image

from tests.acting import press, table_in
from tests.bench.crowd import RUN
from tests.wire import Fault, World


async def test_an_answer_that_meets_a_rate_limit_is_repeated_with_its_picture(tmp_path):
    async with World() as w:
        channel, ann = w.channel(), w.user("Ann")
        await w.start_bot(RUN, cwd=tmp_path)
        await w.slash(ann, channel, "play shut-the-box")
        await w.until(channel.history)
        w.inject(Fault("POST /interactions/*", 429))
        await press(w, ann, table_in(channel), "Start")
        await w.until(lambda: table_in(channel).files)
        Image.open(BytesIO(table_in(channel).files[0].data)).verify()
        _, refused, repeated = [call for call in w.calls if "/interactions/" in call.path]
        assert refused.status == 429 and "with_response" not in repeated.args and not w.rejected
