"""The chat edge: one conversation, and an adapter for each platform."""
