"""Tables, actions, the journal, the clock and events. Nothing here knows HTTP or SQL."""
