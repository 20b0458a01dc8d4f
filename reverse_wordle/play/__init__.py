"""Forward play: strategies, self-play, the assistant and the benchmark."""
