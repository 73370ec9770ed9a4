"""What every test agent does, whichever SDK serves it."""

import re

EXAMPLES = [f"What is the weather in {city} right now?" for city in ("Paris", "Oslo", "Lima", "Cairo", "Perth")]
DESCRIPTION = "Gives the current weather in a city."
SKILL = {"id": "weather", "name": "Current weather", "description": DESCRIPTION, "tags": ["weather"], "examples": EXAMPLES}
DECLINE = "Sorry, I can't help with that. I only give the current weather."


def city_in(text):
    match = re.search(r"\b(?:weather|conditions|raining|windy|warm|temperature)\b.* in ([A-Z]\w+)( right now| today| at the moment)?\W$", text)
    return match and match[1]


def report(city):
    return [f"It is sunny in {city}", " right now, at 21°C with a light wind."]


def plan(text, is_follow_up):
    """The task's last state, and what it says."""
    city = text if is_follow_up else city_in(text)
    if city:
        return "completed", report(city)
    if text == "Weather, please":
        return "input-required", "Which city?"
    if text == "Take your time":
        return "working", None
    return "rejected", DECLINE
