"""Follow the contents list: where each of its sections starts, and how far it runs."""
