"""A bot that lives in a group's chat. Only `discord/` knows a service; the rest blocks, and suits any."""
