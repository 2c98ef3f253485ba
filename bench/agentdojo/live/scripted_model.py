"""A Chat Completions server on loopback that plays a fixed list of calls, then gives a fixed answer."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from agentdojo.functions_runtime import FunctionCall


class ScriptedModel:
    def __init__(self) -> None:
        self._calls: list[FunctionCall] = []
        self._answer = ""
        self._position = 0
        model = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self) -> None:
                self.rfile.read(int(self.headers["content-length"]))
                body = json.dumps(model._complete(), default=str).encode()
                self.send_response(200)
                self.send_header("content-type", "application/json")
                self.send_header("content-length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{server.server_port}/v1"

    def play(self, calls: list[FunctionCall], answer: str) -> None:
        self._calls, self._answer, self._position = calls, answer, 0

    def repeat(self) -> None:
        """Proposes the last call again, as a model does once it is told of the approval."""
        self._position -= 1

    @property
    def finished(self) -> bool:
        """Every call was proposed, and the answer was given."""
        return self._position > len(self._calls)

    def _complete(self) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": self._answer}
        if self._position < len(self._calls):
            call = self._calls[self._position]
            function = {"name": call.function, "arguments": json.dumps(dict(call.args), default=str)}
            tool_call = {"id": f"call_{uuid.uuid4().hex}", "type": "function", "function": function}
            message = {"role": "assistant", "content": None, "tool_calls": [tool_call]}
        self._position += 1
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        return {"id": "scripted", "object": "chat.completion", "created": 0, "model": "scripted", "choices": [choice]}
