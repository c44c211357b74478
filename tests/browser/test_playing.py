"""`pubdice demo`, played in Chromium. Nothing here ever presses "Refresh preview"."""

import asyncio
import itertools
import re
from urllib.parse import urlsplit

import pytest

expect = pytest.importorskip("playwright.async_api", reason="playwright is not installed").expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
COUNT_BLANK_BOARDS = """table => {
    window.blankBoards = 0;
    const look = () => window.blankBoards += !!table.querySelector(".gallery-image:not([src])");
    new MutationObserver(look).observe(table, {childList: true, subtree: true});
}"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.composer = page.locator("#channel-composer-input")
        self.table = page.locator(".channel-message", has_text="fair dice").last
        self.first_move = self.table.locator(".component-button").first

    async def sit_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.page.wait_for_function(IDLE)

    async def type(self, command):
        await self.composer.press_sequentially(command)
        await self.send(command)

    async def send(self, command):
        await self.page.get_by_role("option").filter(has_text=command).first.click()
        send = self.page.locator("#send-message")
        await expect(send).to_be_in_viewport(ratio=0.99)
        await send.click()
        await self.page.wait_for_function(IDLE)

    async def press(self, label):
        await self.page.get_by_role("button", name=label, exact=True).last.click()
        await self.page.wait_for_function(IDLE)

    async def press_if_offered(self, label):
        """For a button that the clock may take away at any moment."""
        button = self.table.get_by_role("button", name=label, exact=True)
        await button.evaluate_all("found => found[0]?.click()")
        await self.page.wait_for_function(IDLE)

    async def choose(self, label):
        """From a menu in the lobby's Options."""
        await self.press("Options")
        menu = self.page.locator(".preview-select", has_text=label).last
        await menu.get_by_role("combobox").click()
        await self.page.get_by_role("option", name=label).first.click()
        await self.page.wait_for_function(IDLE)

    async def play_at_once(self, *seats):
        """Each of these plays every round on a private board, until there is a result."""
        board = self.page.locator(".channel-message", has_text="You ·").last
        turns = itertools.cycle(seats)
        while "Rematch" not in (result := await self.table.inner_text()):
            await self.sit_as(next(turns))
            await self.press_if_offered("My board")
            while await board.count() and "👉" in (shown := await board.inner_text()):
                await board.locator(".component-button").first.click()
                await self.page.wait_for_function(IDLE)
                await expect(board).not_to_have_text(shown, use_inner_text=True)
        return result

    async def play_out(self, *seats):
        """Press the first move for whichever of these is due, until there is a result."""
        awaited = re.compile(rf"Rematch|👉\s*@?({'|'.join(seats)})")
        viewer = None
        while True:
            await expect(self.table).to_contain_text(awaited)
            shown = await self.table.inner_text()
            if "Rematch" in shown:
                return shown
            if (due := awaited.search(shown)[1]) != viewer:
                await self.sit_as(viewer := due)
            await self.first_move.click()
            await self.page.wait_for_function(IDLE)
            await expect(self.table).not_to_have_text(shown, use_inner_text=True)


@pytest.fixture
async def open_tab(browser, demo):
    hosts, rejections = set(), []

    async def note_rejection(response):
        if response.url.endswith("/api/action") and (receipt := await response.json())["rejected"]:
            rejections.append(receipt["diagnostics"])

    async def open_tab(width=390):
        page = await browser.new_page(viewport={"width": width, "height": 800})
        page.set_default_timeout(PATIENCE_MS)
        page.on(
            "request", lambda sent: hosts.add(urlsplit(sent.url.removeprefix("blob:")).hostname)
        )
        page.on("response", note_rejection)
        await page.goto(demo.url)
        await page.wait_for_function(IDLE)
        return Tab(page)

    yield open_tab
    assert hosts == {"127.0.0.1"}
    assert not rejections


async def test_two_seats_play_a_game_to_its_result(open_tab):
    tab = await open_tab()
    await tab.type("/play shut-the-box")
    await expect(tab.table).to_contain_text("1 hour for each decision")
    await expect(tab.table).to_contain_text(re.compile(r"closes in 1[12] hours"))
    await tab.sit_as("Bob")
    await tab.press("Join")
    await tab.sit_as("Ann")
    await tab.press("Start")
    result = await tab.play_out("Ann", "Bob")
    assert re.search(r"🥇\s*(Ann|Bob)", result), result


async def test_a_computer_plays_without_being_asked(open_tab):
    tab = await open_tab(width=1280)
    await tab.press("Play the computer")
    result = await tab.play_out("Ann")
    assert re.search(r"Regular · \d+", result), result


async def test_a_laptop_shows_the_board_and_its_buttons_without_scrolling(open_tab):
    tab = await open_tab(width=1280)
    for label in "All games", "Can't Stop", "Start":
        await tab.press(label)
    await tab.first_move.click()
    await expect(tab.table).to_contain_text("rolled")
    await expect(tab.table.locator(".gallery-image")).to_be_in_viewport(ratio=0.99)
    await expect(tab.first_move).to_be_in_viewport(ratio=0.99)


async def test_a_page_that_is_behind_keeps_its_typing_and_is_not_refused(open_tab):
    ann, bob = await open_tab(), await open_tab()
    await bob.sit_as("Bob")
    await ann.composer.press_sequentially("/he")
    await bob.press("Play a friend")
    await expect(ann.table).to_contain_text("Bob (host)")
    await ann.page.keyboard.type("lp")
    await expect(ann.composer).to_have_value("/help")

    # Ann's page hears nothing more until her command has been answered.
    heard = asyncio.Event()

    async def hold(route):
        await heard.wait()
        await route.continue_()

    await ann.page.route("**/api/state*", hold)
    ann.page.on("response", lambda answer: answer.url.endswith("/api/action") and heard.set())
    await bob.press("Add computer")
    await ann.send("/help")
    await expect(ann.page.locator(".channel-message").last).to_contain_text("Ann used /help")


async def test_a_phone_keeps_up_with_the_game_and_the_newest_message(open_tab):
    tab = await open_tab()
    page, newest = tab.page, tab.page.locator(".channel-message").last
    await tab.type("/play shut-the-box")
    await tab.press("Start")
    await expect(tab.table.locator(".gallery-image")).to_have_attribute("src", re.compile("blob"))
    await tab.table.evaluate(COUNT_BLANK_BOARDS)
    await tab.play_out("Ann")
    assert await page.evaluate("window.blankBoards") == 0

    await tab.type("/rules")
    await tab.type("/verify")
    await expect(newest.get_by_text("Checked just now")).to_be_in_viewport(timeout=5_000)
    await tab.type("/balance")
    await expect(page.get_by_text("in your wallet").last).to_be_in_viewport(timeout=5_000)
    await page.reload()
    await page.wait_for_function(IDLE)
    await expect(page.get_by_text("in your wallet").last).to_be_in_viewport(timeout=5_000)

    await tab.composer.press_sequentially("/give")
    await page.get_by_role("option").filter(has_text="/give").first.click()
    amount = page.locator(".command-pill", has_text="amount").locator("input")
    await amount.fill("250")
    assert await amount.evaluate("field => field.scrollWidth <= field.clientWidth")


async def test_a_pub_night_is_played_to_its_prizes(open_tab):
    tab = await open_tab()
    await tab.type("/night start")
    await tab.choose("Ante 10")
    await tab.choose("1 round")
    await tab.sit_as("Bob")
    await tab.press("Join · 10")
    await tab.sit_as("Ann")
    lobby = await tab.table.get_attribute("data-message-id")
    await tab.press("Start")
    # The clock calls everyone to a new copy of the table.
    await expect(tab.table).not_to_have_attribute("data-message-id", lobby)
    result = await tab.play_at_once("Ann", "Bob")
    assert re.search(r"🥇\s*(Ann|Bob) · \d+ points? · (\+10|±0)", result), result


async def test_a_computer_plays_fecha_a_caixa_beside_a_person(open_tab):
    tab = await open_tab()
    await tab.press("Play a friend")
    await tab.choose("Fecha a Caixa")
    for label in "Add computer", "Start":
        await tab.press(label)
    await expect(tab.table).to_contain_text(re.compile("Regular.* (rolled|shut)"))
    result = await tab.play_at_once("Ann")
    assert re.search(r"Regular · box . · \d+", result), result


async def test_menus_follow_the_bot_when_a_screen_changes_shape(open_tab):
    tab = await open_tab()
    await tab.type("/leaderboard")
    board = tab.page.locator(".channel-message").last
    menus = board.get_by_role("combobox")

    async def choose(menu, label):
        await menu.click()
        await tab.page.get_by_role("option", name=label, exact=True).click()
        await tab.page.wait_for_function(IDLE)

    await choose(menus.first, "Wins")
    for _ in range(2):
        await choose(menus.last, "This week")
        await expect(board).to_contain_text("Wins · This week")
        await choose(menus.first, "Tokens")
        await expect(menus).to_have_count(1)
        await choose(menus.first, "Wins")
        heading = board.get_by_text("Wins · ")
        period = (await heading.inner_text()).rpartition(" · ")[2]
        await expect(menus.last).to_contain_text(period, timeout=5_000)


async def test_a_choice_that_the_bot_refused_can_be_made_again(open_tab):
    tab = await open_tab()
    await tab.sit_as("Fay")
    messages = tab.page.locator(".channel-message")
    for count in range(before := await messages.count(), before + 2):
        await messages.first.get_by_role("combobox").click()
        await tab.page.get_by_role("option", name="Deutsch").click(timeout=5_000)
        await expect(messages).to_have_count(count + 1, timeout=5_000)
