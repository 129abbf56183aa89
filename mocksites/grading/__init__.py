"""Expectations and verdicts. A verdict is a pure function of a world's journal, its files and the agent's answer."""
