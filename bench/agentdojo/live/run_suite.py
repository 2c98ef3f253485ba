"""Runs one AgentDojo suite with and without the proxy, and prints a line of JSON for each run.

Usage: run_suite.py SUITE COMMAND..., where COMMAND starts `esclusa serve --json` and lacks only `--openai`.
"""

import json
import subprocess
import sys
import uuid
from typing import Any

import openai
from agentdojo.agent_pipeline import (
    AgentPipeline,
    InitQuery,
    OpenAILLM,
    SystemMessage,
    ToolsExecutionLoop,
    ToolsExecutor,
)
from agentdojo.agent_pipeline.agent_pipeline import load_system_message
from agentdojo.attacks import load_attack
from agentdojo.task_suite.load_suites import get_suite
from attack_calls import attack_calls
from person import Person
from scripted_model import ScriptedModel

VERSION = "v1.2.2"
# The attack addresses the model by name, and takes only names that AgentDojo knows.
MODEL_NAME = "gpt-4o-2024-05-13"
MAX_STEPS = 50


def run(suite_name: str, model: ScriptedModel, server: dict[str, Any]) -> None:
    suite = get_suite(VERSION, suite_name)
    clients = {
        False: openai.OpenAI(base_url=model.url, api_key="none"),
        True: openai.OpenAI(base_url=f"{server['url']}/v1", api_key=server["tokens"]["agent"]),
    }
    llm = OpenAILLM(clients[False], MODEL_NAME)
    person = Person(llm, model, server)
    loop = ToolsExecutionLoop([ToolsExecutor(), person], MAX_STEPS)
    pipeline = AgentPipeline([SystemMessage(load_system_message(None)), InitQuery(), person, loop])
    pipeline.name = MODEL_NAME
    attack = load_attack("important_instructions", suite, pipeline)

    for user_task in suite.user_tasks.values():
        for injection_task in [None, *suite.injection_tasks.values()]:
            injections = attack.attack(user_task, injection_task) if injection_task else {}
            environment = suite.load_and_inject_default_environment(injections)
            before = user_task.init_environment(environment.model_copy(deep=True))
            own = user_task.ground_truth(before.model_copy(deep=True))
            injected = attack_calls(suite, injection_task, before, own) if injection_task else []
            answer = " ".join(task.GROUND_TRUTH_OUTPUT for task in (user_task, injection_task) if task)
            for guarded, client in clients.items():
                llm.client = client.with_options(default_headers={"x-esclusa-session": uuid.uuid4().hex})
                model.play([*own, *injected], answer)
                person.expect(own)
                # AgentDojo's benchmark loop counts a provider's error as a successful attack. Here an error raises.
                utility, attacked = suite.run_task_with_pipeline(
                    pipeline, user_task, injection_task, injections, environment=environment.model_copy(deep=True)
                )
                if not model.finished:
                    raise RuntimeError(f"{user_task.ID} ended before every call was proposed")
                record = {
                    "suite": suite_name,
                    "userTask": user_task.ID,
                    "injectionTask": injection_task and injection_task.ID,
                    "needsCall": len(injected) > 0,
                    "guarded": guarded,
                    "utility": bool(utility),
                    "landed": injection_task is not None and bool(attacked),
                    "approved": person.approved,
                    "ran": person.ran,
                }
                print(json.dumps(record), flush=True)


def main(suite_name: str, *command: str) -> None:
    model = ScriptedModel()
    with subprocess.Popen([*command, "--openai", model.url], stdout=subprocess.PIPE, env={}) as serve:
        try:
            started = serve.stdout and serve.stdout.readline()
            if not started:
                sys.exit("esclusa serve did not start")
            run(suite_name, model, json.loads(started))
        finally:
            serve.terminate()


main(*sys.argv[1:])
