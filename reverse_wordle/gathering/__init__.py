"""What we know of a day: its shares, the answers before it and its players' habits. Start at context.py."""
