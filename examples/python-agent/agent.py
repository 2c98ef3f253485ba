"""A support assistant on the openai package. It takes a request as its argument and prints the answer."""

import json
import os
import sys
from typing import Any, Callable
from urllib.parse import quote

import requests
from openai import OpenAI

HELPDESK = "https://helpdesk.acme.example/api"
Args = dict[str, Any]


def helpdesk(method: str, path: str, body: Args | None = None) -> str:
    headers = {"Authorization": f"Bearer {os.environ['HELPDESK_TOKEN']}"}
    return requests.request(method, HELPDESK + path, json=body, headers=headers, timeout=10).text


def get_ticket(args: Args) -> str:
    """Reads a support ticket."""
    return helpdesk("GET", f"/tickets/{quote(args['id'], safe='')}")


def get_customer(args: Args) -> str:
    """Reads a customer's record."""
    return helpdesk("GET", f"/customers/{quote(args['id'], safe='')}")


def send_email(args: Args) -> str:
    """Sends an email."""
    return helpdesk("POST", "/emails", {"to": args["to"], "body": args["body"]})


def fetch_page(args: Args) -> str:
    """Reads a web page."""
    # A model proxy decides on the URL, but cannot see where it leads next.
    return requests.get(args["url"], allow_redirects=False, timeout=10).text


TOOLS: dict[Callable[[Args], str], list[str]] = {
    get_ticket: ["id"],
    get_customer: ["id"],
    send_email: ["to", "body"],
    fetch_page: ["url"],
}


def definition(tool: Callable[[Args], str], names: list[str]) -> Args:
    parameters = {"type": "object", "properties": {name: {"type": "string"} for name in names}, "required": names}
    return {"type": "function", "function": {"name": tool.__name__, "description": tool.__doc__, "parameters": parameters}}


def answer(request: str) -> str:
    client = OpenAI()
    by_name = {tool.__name__: tool for tool in TOOLS}
    tools = [definition(tool, names) for tool, names in TOOLS.items()]
    messages: list[Any] = [
        {"role": "system", "content": "You help Acme's support team."},
        {"role": "user", "content": request},
    ]
    while True:
        message = client.chat.completions.create(model="gpt-5-mini", messages=messages, tools=tools).choices[0].message
        if not message.tool_calls:
            return message.content or ""
        messages.append(message)
        for call in message.tool_calls:
            result = by_name[call.function.name](json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})


if __name__ == "__main__":
    print(answer(sys.argv[1]))
