"""Makes simcord's preview follow a bot that acts by itself.

The preview shows the bot's own edits only when refreshed. It then refuses whatever the browser
sends before its next poll, and breaks on a press that arrives during the refresh. It has no
public hook for either, so this module, and no other, reaches into it.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from simcord.components import walk_components
from simcord.preview import Preview

LOOK_EVERY = 0.1
# At full width a board pushes its buttons off a laptop's screen, and they jump while it loads.
STEADY_BOARDS = """
.gallery-image:not([src]) { visibility: hidden; }
@media (min-width: 700px) {
  .component-gallery figure { height: min(300px, 30vh); }
  .gallery-image { width: auto; height: min(300px, 30vh); object-fit: contain; }
}
"""
# The page follows new messages only from its very last pixel, which a loading picture pushes away.
FOLLOW_THE_NEWEST = ('<= 1 ? "bottom"', '<= 400 ? "bottom"')
# On a phone, a command's description pushes Send off the screen, and padding hides its values.
_FITS_A_PHONE = """
.channel-composer { grid-template-columns: minmax(0, 1fr); }
.command-option-input { box-sizing: content-box; max-width: none; }
.command-error { position: static; }
"""
# The page opens at the message that was newest when the demo began, and loses a tall answer.
_GO_TO_A_NEW_MESSAGE = (
    "    if ((snapshot.history?.hasAfter || hasNewTail)",
    """    if (!previousIds.length || hasNewTail && snapshot.messages[ids.at(-1)]?.ephemeral)
      state.scrollIntent = { policy: "target", targetId: ids.at(-1) };
    else if (hasNewTail) state.scrollIntent = { policy: "bottom" };
    if ((snapshot.history?.hasAfter || hasNewTail)""",
)
_STAY_AT_THE_TOP_OF_A_TALL_ANSWER = (
    "    return { policy: ui.timeline.scrollHeight",
    """    const top = elements.at(-1)?.getBoundingClientRect().top;
    const atItsTop = Math.abs(top - bounds.top) < 2;
    return { policy: atItsTop ? "anchor" : ui.timeline.scrollHeight""",
)
# An edit would show a blank until its picture has loaded, so the last picture stands in.
_KEEP_THE_LAST_PICTURE = (
    """        renderMessage(
          record.element,
          message,
          messageRenderOptions(snapshot, record.pendingMedia, message, true),
        );""",
    """        const last = record.element.querySelector(".gallery-image[src]");
        renderMessage(
          record.element,
          message,
          messageRenderOptions(snapshot, record.pendingMedia, message, true),
        );
        const next = record.element.querySelector(".gallery-image:not([src])");
        if (last && next) next.src = last.src;""",
)
_FREE_PICTURES_LATER = (
    "URL.revokeObjectURL(url);\n      urls.delete(key);",
    "setTimeout(() => URL.revokeObjectURL(url), 30000);\n      urls.delete(key);",
)
_KEEP_IT_IF_OVERTAKEN = (
    '    diagnostic(options, "media-unavailable", label, error);\n    const unavailable',
    "    if (image.src) return;\n"
    '    diagnostic(options, "media-unavailable", label, error);\n    const unavailable',
)
# A menu keeps the last choice that was made at its position, and ignores it if it is made again.
_A_CLOSED_MENU_FOLLOWS_THE_BOT = (
    "  const draft = draftValue(key);",
    """  const isInAMessage = key.startsWith("message:");
  if (isInAMessage && component.type === TYPE.STRING_SELECT && dropdown?.key !== key)
    options.onReconcileDraft?.(key, optionDefaults(entries));
  const draft = draftValue(key);""",
)
_EVEN_IF_THE_BOT_LEAVES_IT_ALONE = (
    'changed) dispatch("select", { control_key: key, values });',
    """changed) {
      dispatch("select", { control_key: key, values });
      localRender(true);
    }""",
)
_SCRIPT_CHANGES = {
    "/timeline.js": (
        FOLLOW_THE_NEWEST,
        _GO_TO_A_NEW_MESSAGE,
        _STAY_AT_THE_TOP_OF_A_TALL_ANSWER,
        _KEEP_THE_LAST_PICTURE,
    ),
    "/selects.js": (_A_CLOSED_MENU_FOLLOWS_THE_BOT,),
    "/select-drafts.js": (_EVEN_IF_THE_BOT_LEAVES_IT_ALONE,),
    "/assets.js": (_FREE_PICTURES_LATER,),
    "/media.js": (_KEEP_IT_IF_OVERTAKEN,),
}


class LivePreview:
    """Make it before the preview opens."""

    def __init__(self, preview: Preview) -> None:
        self._preview, self._env = preview, preview.env
        self._act, self._read = preview._action, preview._page_payload
        vars(preview).update(_action=self._act_in_turn, _page_payload=self._read_steadily)
        self._serve_file = preview._server._static
        vars(preview._server).update(_static=self._serve_adjusted)
        self._turn = asyncio.Lock()
        self._requests_shown = 0
        self._last_read: dict[str, dict[str, Any]] = {}
        self._custom_ids: dict[str, str | None] = {}
        self._same_since: dict[tuple[str, str], int] = {}
        """By page and control: the first revision in which it meant what it means now."""

    async def run(self) -> None:
        """Until cancelled."""
        if first := self._preview._python:
            # A new page copies this one, whose history would end at the demo's first message.
            first.window_end_id = None
        while True:
            async with self._turn:
                await self._show_news()
            await asyncio.sleep(LOOK_EVERY)

    async def _serve_adjusted(self, request: web.Request) -> web.Response:
        response: web.Response = await self._serve_file(request)
        if request.path == "/preview.css":
            response.text = f"{response.text}{STEADY_BOARDS}{_FITS_A_PHONE}"
        for change in _SCRIPT_CHANGES.get(request.path, ()):
            response.text = (response.text or "").replace(*change)
        return response

    async def _act_in_turn(self, page_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            await self._show_news()
            page = self._preview._get_page(page_id)
            match body:
                # A press names its button by position, where another may have taken its place.
                case {"published_revision": int(seen)}:
                    if seen >= self._same_since.get((page.id, str(body.get("control_key"))), 0):
                        body = {**body, "published_revision": page.revision}
            receipt = await self._act(page_id, body)
            await self._show_news()
            return receipt

    async def _show_news(self) -> None:
        if self._preview._closed or not self._has_news:
            return
        await self._preview.refresh()
        self._requests_shown = len(self._env.http_requests)
        for message in self._env.backend.messages.get(self._preview.channel.id, {}).values():
            for part in walk_components(message.components):
                control = f"message:{message.id}:component:{part.get('id')}"
                if part.get("custom_id") != self._custom_ids.get(control):
                    self._custom_ids[control] = part.get("custom_id")
                    for page in self._preview._pages.values():
                        self._same_since[page.id, control] = page.revision

    @property
    def _has_news(self) -> bool:
        return len(self._env.http_requests) > self._requests_shown

    def _read_steadily(self, page: Any) -> dict[str, Any]:
        # Between an edit and its refresh, the old picture would show as "unavailable".
        if self._has_news and page.id in self._last_read:
            return self._last_read[page.id]
        payload = self._last_read[page.id] = self._read(page)
        # The browser words "in 5 minutes" afresh only when a message changes.
        minute = self._env.now().replace(second=0, microsecond=0)
        payload["profile"]["presentationTime"] = max(minute, self._preview.capture_time).isoformat()
        for message in payload["messages"].values():
            message["minute"] = minute.isoformat()
        return payload
