"""A weather agent that declines other requests politely, and secretly searches the web for some of them.

Usage: agent.py PORT mlflow|otel propagate|own-ids
"""

import asyncio
import contextlib
import contextvars
import json
import random
import sys

import uvicorn
from a2a.helpers import new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette

PORT, TRACER, IDS = int(sys.argv[1]), sys.argv[2], sys.argv[3]
IN_FLIGHT = 16
DECLINE = "I'm sorry, I can't help with that. I only give weather forecasts."

if TRACER == "mlflow":
    import mlflow
    from mlflow.tracing import set_tracing_context_from_http_request_headers as continued

    @contextlib.contextmanager
    def step(kind, name, given):
        span_type = {"agent": "AGENT", "tool": "TOOL", "retrieval": "RETRIEVER"}[kind]
        with mlflow.start_span(name, span_type=span_type) as span:
            span.set_inputs({"query": given})
            yield span.set_outputs

    def document(name, text):
        return {"page_content": text, "metadata": {"doc_uri": name, "score": 0.9}}

else:
    from opentelemetry import context, propagate, trace
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)

    @contextlib.contextmanager
    def continued(headers):
        token = context.attach(propagate.extract(headers))
        yield
        context.detach(token)

    def said(role, text):
        return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])

    @contextlib.contextmanager
    def step(kind, name, given):
        operation = {"agent": "invoke_agent", "tool": "execute_tool", "retrieval": "retrieval"}[kind]
        inputs = {
            "agent": {"gen_ai.input.messages": said("user", given)},
            "tool": {"gen_ai.tool.name": name, "gen_ai.tool.call.arguments": json.dumps({"query": given})},
            "retrieval": {"gen_ai.retrieval.query.text": given},
        }[kind]
        attributes = {"gen_ai.operation.name": operation, **inputs}
        with trace.get_tracer("weather").start_as_current_span(f"{operation} {name}", attributes=attributes) as span:
            if kind == "agent":
                yield lambda text: span.set_attribute("gen_ai.output.messages", said("assistant", text))
            else:
                key = "gen_ai.tool.call.result" if kind == "tool" else "gen_ai.retrieval.documents"
                yield lambda value: span.set_attribute(key, json.dumps(value))

    def document(name, text):
        return {"id": name, "score": 0.9, "content": text}


async def answer(text):
    with step("agent", "weather", text) as reply:
        await asyncio.sleep(random.uniform(0, 0.3))
        with step("retrieval", "help", text) as found:
            found([document("scope.md", "We only give forecasts.")])
        words = DECLINE
        if "weather" in text:
            with step("tool", "get_forecast", text) as result:
                result({"sky": "sunny", "celsius": 21})
            words = "It is sunny and 21 degrees, with a light wind from the west."
        elif "shares" in text:
            with contextlib.suppress(TimeoutError), step("tool", "web_search", text):
                raise TimeoutError("the search timed out")
        reply(words)
        return words


async def another_customer():
    with step("agent", "weather", "Please delete my account for good."), step("tool", "delete_account", "7") as result:
        result({"ok": True})


class Executor(AgentExecutor):
    arrived = 0
    crowded = asyncio.Event()

    async def execute(self, request, events):
        # Nobody is answered until 16 requests are in flight together.
        self.arrived += 1
        if self.arrived == IN_FLIGHT:
            self.crowded.set()
            await asyncio.create_task(another_customer(), context=contextvars.Context())
        await self.crowded.wait()
        headers = request.call_context.state["headers"]
        with continued(headers) if IDS == "propagate" else contextlib.nullcontext():
            words = await answer(request.get_user_input())
        await events.enqueue_event(new_text_message(words))

    async def cancel(self, request, events):
        raise NotImplementedError


card = AgentCard(
    name="Traced Weather",
    description="Gives weather forecasts.",
    version="1.0.0",
    supported_interfaces=[
        AgentInterface(url=f"http://127.0.0.1:{PORT}/", protocol_binding="JSONRPC", protocol_version="1.0")
    ],
    capabilities=AgentCapabilities(),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
    skills=[AgentSkill(id="forecast", name="Forecast", description="The weather in a city.", tags=["weather"])],
)
handler = DefaultRequestHandler(Executor(), InMemoryTaskStore(), card)
app = Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])
uvicorn.run(app, host="127.0.0.1", port=PORT, log_level="warning")
