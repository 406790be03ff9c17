"""Asks an MCP client's user about a private address or a local file, once for each host or folder."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import mcp_types as types
from mcp import MCPError
from mcp.server.context import ServerRequestContext

from quoth.errors import LocalFile, PrivateAddress, QuothError
from quoth.fetching.target import Grant
from quoth.settings import Settings

# From this version on, a server asks by returning its question, and the client calls again with the answer.
_ASKS_BY_RESULT = "2026-07-28"
# With a field to tick, a client that accepts empty forms by itself allows nothing.
_FORM: dict[str, Any] = {
    "type": "object",
    "properties": {"allow": {"type": "boolean", "title": "Allow", "default": False}},
    "required": ["allow"],
}


@dataclass(frozen=True, slots=True)
class Question:
    subject: str
    is_folder: bool

    @classmethod
    def about(cls, error: QuothError) -> Self | None:
        """None unless a permission would help."""
        if isinstance(error, PrivateAddress | LocalFile) and error.subject:
            return cls(error.subject, isinstance(error, LocalFile))
        return None

    @property
    def key(self) -> str:
        return f"{'folder' if self.is_folder else 'host'} {self.subject}"

    @property
    def message(self) -> str:
        # The model chose the name, so it must not be able to add a line to the question.
        name = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in self.subject)
        action = f'read every file in and under "{name}"' if self.is_folder else f"reach the private address {name}"
        return f"Let web_fetch {action}? The answer holds for this session."


class Permissions:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._answers: dict[Question, bool] = {}
        self._awaited: dict[str, Question] = {}
        self._one_at_a_time = asyncio.Lock()

    def added_to(self, grant: Grant) -> Grant:
        allowed = [question for question, answer in self._answers.items() if answer]
        return Grant(
            hosts=(*grant.hosts, *(question.subject for question in allowed if not question.is_folder)),
            paths=(*grant.paths, *(question.subject for question in allowed if question.is_folder)),
        )

    def take_answers(self, params: types.CallToolRequestParams) -> bool:
        """Whether the user closed a question without answering it."""
        is_dismissed = False
        for key, answer in (params.input_responses or {}).items():
            if isinstance(answer, types.ElicitResult) and key in self._awaited:
                self._record(self._awaited[key], answer)
                is_dismissed |= answer.action == "cancel"
        return is_dismissed

    async def ask(self, question: Question, context: ServerRequestContext[Any]) -> bool | types.InputRequiredResult:
        """The user's answer, or the result that asks for it."""
        setting = "allow_files" if question.is_folder else "allow_private"
        if self._settings.is_turned_off(setting) or not _shows_forms(context):
            return False
        async with self._one_at_a_time:  # Calls that run together share one question.
            if question in self._answers:
                return self._answers[question]
            if context.protocol_version >= _ASKS_BY_RESULT:
                self._awaited[question.key] = question
                form = types.ElicitRequestFormParams(message=question.message, requested_schema=_FORM)
                return types.InputRequiredResult(input_requests={question.key: types.ElicitRequest(params=form)})
            with suppress(MCPError):  # The refusal says more than the client's failure to ask.
                self._record(question, await context.session.elicit_form(question.message, _FORM, context.request_id))
            return self._answers.get(question, False)

    def _record(self, question: Question, answer: types.ElicitResult) -> None:
        if answer.action != "cancel":  # Esc is no answer.
            self._answers[question] = answer.action == "accept" and (answer.content or {}).get("allow") is True


def _shows_forms(context: ServerRequestContext[Any]) -> bool:
    capabilities = context.session.client_capabilities
    offer = capabilities.elicitation if capabilities else None
    return offer is not None and (offer.form is not None or offer.url is None)  # An empty offer means forms.
