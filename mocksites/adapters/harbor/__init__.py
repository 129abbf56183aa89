"""The tasks in Harbor's format. The agent's container gets tools, and the task itself stays in another."""
