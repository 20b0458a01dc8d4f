"""The bot on Telegram, through python-telegram-bot."""
