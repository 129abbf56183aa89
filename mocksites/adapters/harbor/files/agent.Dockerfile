# The agent's container. It holds nothing of the task.
FROM python:3.12-slim
WORKDIR /app
