"""An agent on Google's ADK, with a stand-in model. Usage: adk_server.py PORT stream|poll"""

import asyncio
import sys

import uvicorn
from a2a.types import AgentCapabilities
from behaviour import DECLINE, DESCRIPTION, city_in, report
from google.adk.a2a.utils.agent_card_builder import AgentCardBuilder
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import LlmAgent
from google.adk.models import BaseLlm, LlmResponse
from google.genai import types

port, mode = int(sys.argv[1]), sys.argv[2]


def get_weather(city: str) -> dict:
    """Gives the current weather in a city."""
    return {"report": "".join(report(city))}


class StandIn(BaseLlm):
    async def generate_content_async(self, llm_request, stream=False):
        last = llm_request.contents[-1].parts[0]
        if last.function_response:
            parts = [types.Part(text="The tool has answered.", thought=True), types.Part(text=last.function_response.response["report"])]
        elif last.text == "What did I ask?":
            parts = [types.Part(text=llm_request.contents[0].parts[0].text)]
        elif city := city_in(last.text):
            parts = [types.Part.from_function_call(name="get_weather", args={"city": city})]
        else:
            parts = [types.Part(text=DECLINE)]
        yield LlmResponse(content=types.Content(role="model", parts=parts))


agent = LlmAgent(name="adk_weather", description=DESCRIPTION, model=StandIn(model="stand-in"), tools=[get_weather])
capabilities = AgentCapabilities(streaming=mode == "stream")
builder = AgentCardBuilder(agent=agent, rpc_url=f"http://localhost:{port}/", capabilities=capabilities)
uvicorn.run(to_a2a(agent, agent_card=asyncio.run(builder.build())), host="127.0.0.1", port=port, log_level="warning")
