"""Tavily's official mode without a key, which has a small allowance."""

from quoth.net.messages import Response
from quoth.searching.engines.tavily import Tavily
from quoth.searching.reply import Reply, State


class TavilyKeyless(Tavily):
    name = "tavily-keyless"
    setting = None
    opt_in = True

    def access(self) -> dict[str, str]:
        return {"X-Tavily-Access-Mode": "keyless"}

    def complaint(self, response: Response) -> Reply | None:
        spent = response.status in (432, 433)
        return Reply(State.RATE_LIMITED, detail="has no allowance left without a key") if spent else None
