"""What a group's earlier days teach us about its players. Start at beliefs.py."""
