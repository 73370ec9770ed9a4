"""An agent on the official a2a-sdk, 0.2 to 1.x. Usage: sdk_server.py PORT JSONRPC|HTTP+JSON stream|poll"""

import asyncio
import sys
from importlib.metadata import version
from pathlib import Path

import uvicorn
from a2a import types
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from behaviour import DESCRIPTION, SKILL, plan

port, binding, mode = sys.argv[1:]
IS_V1 = not version("a2a-sdk").startswith("0.")
# As a card copied from a tutorial has it.
ADVERTISED = f"http://0.0.0.0:{port}/"

if IS_V1:
    from a2a.helpers import new_task_from_user_message as new_task
else:
    from a2a.utils import new_task


def parts(text):
    return [types.Part(text=text) if IS_V1 else types.Part(root=types.TextPart(text=text))]


def state(name):
    return types.TaskState.Value("TASK_STATE_" + name.upper().replace("-", "_")) if IS_V1 else types.TaskState(name)


class Weather(AgentExecutor):
    async def execute(self, context, event_queue):
        outcome, said = plan(context.get_user_input(), context.current_task is not None)
        if context.current_task is None:
            await event_queue.enqueue_event(new_task(context.message))
        task = TaskUpdater(event_queue, context.task_id, context.context_id)
        await task.start_work(task.new_agent_message(parts("Looking that up.")))
        if outcome == "working":
            await asyncio.sleep(600)
        elif outcome == "completed":
            for index, chunk in enumerate(said):
                await task.add_artifact(parts(chunk), artifact_id="report", append=index > 0)
            await task.complete(task.new_agent_message(parts("".join(said))))
        else:
            final = {} if IS_V1 else {"final": True}
            await task.update_status(state(outcome), task.new_agent_message(parts(said)), **final)

    async def cancel(self, context, event_queue):
        Path("cancelled").write_text(context.task_id)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def card(**address):
    return types.AgentCard(
        name="Python Weather",
        description=DESCRIPTION,
        version="1.0.0",
        capabilities=types.AgentCapabilities(streaming=mode == "stream"),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[types.AgentSkill(**SKILL)],
        **address,
    )


def app_v1():
    from a2a.server import routes
    from starlette.applications import Starlette

    interface = types.AgentInterface(url=ADVERTISED, protocol_binding=binding, protocol_version="1.0")
    served = card(supported_interfaces=[interface])
    handler = DefaultRequestHandler(Weather(), InMemoryTaskStore(), served)
    calls = routes.create_jsonrpc_routes(handler, "/") if binding == "JSONRPC" else routes.create_rest_routes(handler)
    return Starlette(routes=routes.create_agent_card_routes(served) + calls)


def app_v0():
    from a2a.server import apps

    application = apps.A2AStarletteApplication if binding == "JSONRPC" else apps.A2ARESTFastAPIApplication
    served = card(url=ADVERTISED, preferred_transport=binding)
    return application(served, DefaultRequestHandler(Weather(), InMemoryTaskStore())).build()


uvicorn.run(app_v1() if IS_V1 else app_v0(), host="127.0.0.1", port=int(port), log_level="warning")
