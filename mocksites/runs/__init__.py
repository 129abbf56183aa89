"""Running an agent on tasks. docs/running-agents.md says how."""
