"""The ways to deliver a session. Only these import a widget or server library."""
