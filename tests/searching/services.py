"""The hosted services, with replies shaped as their makers' servers and clients show them."""

import json
import time

from rig.site import Reply

HOSTED = {"keenable": "api.keenable.ai", "exa": "mcp.exa.ai", "parallel": "search.parallel.ai", "you": "api.you.com"}
SERVICES = HOSTED | {"tavily-keyless": "api.tavily.com"}
DATE = "2025-07-06"


def events(*messages, newline="\n"):
    lines = (line for message in messages for line in ("event: message", f"data: {json.dumps(message)}", ""))
    return Reply("".join(line + newline for line in lines), content_type="text/event-stream")


def tool_result(text, **fields):
    text = text if isinstance(text, str) else json.dumps(text)
    return {"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": text}], **fields}}


EXA_LIMIT = events(tool_result("Create a key to go on.", _meta={"ai.exa/rateLimited": True}))
YOU_LIMIT = events(tool_result("The free daily quota is used up.", isError=True))


def service_reply(name, found):
    """`found` has a title, a URL and a snippet for each hit."""

    def results(snippet, date, wrap=str):
        return [{"title": title, "url": url, snippet: wrap(text), date: DATE} for title, url, text in found]

    if name == "keenable":
        return Reply({"results": results("snippet", "published_at")})
    if name == "exa":
        return events(tool_result({"requestId": "1", "results": results("highlights", "publishedDate", lambda t: [t])}))
    if name == "parallel":
        return Reply(tool_result({"results": results("excerpts", "publish_date", lambda text: [text])}))
    if name == "you":
        body = {"results": {"web": results("description", "page_age")} if found else {}}
        notice = {"jsonrpc": "2.0", "method": "notifications/message", "params": {"data": "Searching"}}
        return events(notice, tool_result("Results follow.", structuredContent=body), newline="\r\n")
    return Reply({"results": results("content", "published_date")})


def serve_service(internet, name, *answers):
    """An answer may also be a list of items."""
    site = internet.site(SERVICES[name])
    site.on("*", *(service_reply(name, answer) if isinstance(answer, list) else answer for answer in answers))
    return site


def arguments_of(request):
    body = json.loads(request.body)
    return body["params"]["arguments"] if "params" in body else body


class Clock:
    """Stands in for `time.time`, by which budgets and cool-downs run, so that an hour can pass at once."""

    def __init__(self):
        self._real, self._offset = time.time, 0

    def __call__(self):
        return self._real() + self._offset

    def advance(self, seconds):
        self._offset += seconds
