import pytest

from tests.browser.demo_process import DemoProcess


@pytest.fixture
async def demo(tmp_path):
    async with DemoProcess(tmp_path) as demo:
        await demo.until_open()
        yield demo
        assert await demo.stop() == (0, "")


@pytest.fixture
async def browser():
    camera = pytest.importorskip("tests.screenshots.camera", reason="playwright is not installed")
    if not camera.find_chromium():
        pytest.skip("there is no Chromium on PATH")
    # A machine with no graphics card would imitate one, which is slower than doing without.
    async with camera.open_browser("--disable-gpu") as browser:
        yield browser
