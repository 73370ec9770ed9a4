# The agents that Trustdeck knows by name in this folder. docs/agents.md describes each key,
# and `trustdeck init` writes a file with an example of each kind of agent.
# The examples (northwind, honest, overreaching and covert) are built in, and need no entry.

# Any A2A agent on this machine's port 8000, such as: trustdeck serve honest --port 8000
weather_agent: http://localhost:8000
