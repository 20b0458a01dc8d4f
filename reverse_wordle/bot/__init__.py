"""A bot that lives in a group's chat. Only `discord/` and `telegram/` know a service; the rest suits any."""
