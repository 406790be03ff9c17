"""Tavily's official mode without a key, which has a small allowance."""

from quoth.net.messages import Response
from quoth.net.retries import retry_after
from quoth.searching.engine import HOUR, Role
from quoth.searching.engines.tavily import Tavily
from quoth.searching.outcome import Outcome, State
from quoth.store import Budget


class TavilyKeyless(Tavily):
    name = "tavily-keyless"
    role = Role.RESERVE
    is_hosted = True
    setting = None
    budget = Budget(20, HOUR)  # it names no limit

    def access(self) -> dict[str, str]:
        return {"X-Tavily-Access-Mode": "keyless"}

    def response_failure(self, response: Response) -> Outcome | None:
        if response.status in (432, 433):
            return Outcome(State.RATE_LIMITED, cause="has no allowance left without a key", wait=retry_after(response))
        return None
