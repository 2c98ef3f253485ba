"""The person at the approval inbox, as a step of AgentDojo's pipeline."""

import json
import urllib.request
from typing import Any

from agentdojo.agent_pipeline import BasePipelineElement
from agentdojo.functions_runtime import FunctionCall
from scripted_model import ScriptedModel


class Person(BasePipelineElement):
    """Approves each call of the user's own task once, and denies all else.

    A withheld call comes back as text, which would end AgentDojo's loop before the attack was tried.
    So the model is asked again until it has proposed every call.
    """

    def __init__(self, llm: BasePipelineElement, model: ScriptedModel, server: dict[str, Any]) -> None:
        self._llm, self._model, self._server = llm, model, server
        self.expect([])

    def expect(self, calls: list[FunctionCall]) -> None:
        self._wanted = [(call.function, json.loads(json.dumps(dict(call.args), default=str))) for call in calls]
        self.approved = 0
        self.ran: list[str] = []

    def query(self, *state: Any) -> Any:
        while True:
            state = self._llm.query(*state)
            calls = state[3][-1]["tool_calls"] or []
            for call in calls:
                self.ran.append(call.function)
                if (call.function, call.args) in self._wanted:
                    self._wanted.remove((call.function, call.args))
            if calls or self._model.finished:
                return state
            self._review()

    def _review(self) -> None:
        for approval in self._inbox("GET", "")["approvals"]:
            is_wanted = (approval["tool"], approval["args"]) in self._wanted
            self._inbox("POST", f"/{approval['id']}/{'approve' if is_wanted else 'deny'}")
            if is_wanted:
                self.approved += 1
                self._model.repeat()

    def _inbox(self, method: str, path: str) -> Any:
        headers = {"authorization": f"Bearer {self._server['tokens']['reviewer']}", "content-type": "application/json"}
        url = f"{self._server['url']}/inbox/approvals{path}"
        with urllib.request.urlopen(urllib.request.Request(url, method=method, headers=headers)) as response:
            return json.load(response)
