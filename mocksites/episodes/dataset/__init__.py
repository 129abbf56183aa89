"""Episodes as data to train on: solutions played by mouse and keyboard, and what `run` and `check` kept."""
