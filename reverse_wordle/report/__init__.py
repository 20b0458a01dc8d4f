"""What the library returns, and its wording, which every front end shares."""
