"""Runs one turn of a framework's agent on a scripted model, and prints the spans that the framework records.

Usage: frameworks.py pydantic-ai|strands|openinference|openllmetry
"""

import sys

from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor

POLICY, PROMPT, REPLY = "Be fair.", "Refund order 7", "I could not."


def refund(order: int) -> dict:
    """Refund an order."""
    return {"error": "too late"}


def pydantic_ai():
    from pydantic_ai import Agent
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    parts = iter([ToolCallPart("refund", {"order": 7}), TextPart(REPLY)])
    Agent.instrument_all()
    model = FunctionModel(lambda messages, info: ModelResponse([next(parts)]))
    Agent(model, instructions=POLICY, tools=[refund]).run_sync(PROMPT)


def strands():
    from strands import Agent, tool
    from strands.models import Model

    class Scripted(Model):
        config = {"model_id": "scripted"}
        update_config = structured_output = None

        def get_config(self):
            return self.config

        async def stream(self, messages, *args, **kwargs):
            calls = len(messages) == 1
            yield {"messageStart": {"role": "assistant"}}
            if calls:
                yield {"contentBlockStart": {"start": {"toolUse": {"name": "refund", "toolUseId": "c1"}}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": '{"order": 7}'}} if calls else {"text": REPLY}}}
            yield {"contentBlockStop": {}}
            yield {"messageStop": {"stopReason": "tool_use" if calls else "end_turn"}}

    Agent(model=Scripted(), tools=[tool(refund)], system_prompt=POLICY, callback_handler=None)(PROMPT)


def langchain(instrumentor):
    instrumentor.instrument()
    from langchain.agents import create_agent
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage

    class Scripted(GenericFakeChatModel):
        def bind_tools(self, *args, **kwargs):
            return self

    call = AIMessage("", tool_calls=[{"name": "refund", "args": {"order": 7}, "id": "c1"}])
    agent = create_agent(Scripted(messages=iter([call, AIMessage(REPLY)])), [refund], system_prompt=POLICY)
    agent.invoke({"messages": [{"role": "user", "content": PROMPT}]})


def openinference():
    from openinference.instrumentation.langchain import LangChainInstrumentor

    langchain(LangChainInstrumentor())


def openllmetry():
    from opentelemetry.instrumentation.langchain import LangchainInstrumentor

    langchain(LangchainInstrumentor())


provider = TracerProvider()
provider.add_span_processor(SimpleSpanProcessor(ConsoleSpanExporter()))
trace.set_tracer_provider(provider)
{"pydantic-ai": pydantic_ai, "strands": strands, "openinference": openinference, "openllmetry": openllmetry}[sys.argv[1]]()
