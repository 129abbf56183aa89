# The container that runs and grades a task from `mocksites export harbor`, beside the agent's.
FROM python:3.11-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends chromium-headless-shell fonts-liberation fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN pip install --quiet --no-cache-dir --constraint /source/constraints.txt "/source[mcp]"
RUN useradd --uid 10001 --user-group --create-home mocksites && install -d -o mocksites -g mocksites /episode
USER 10001
