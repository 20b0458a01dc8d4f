"""What a group wants to hear about each other: standings, recaps and reviews. Start at league.py."""
