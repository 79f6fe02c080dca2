"""One Model interface, and an adapter for each family of models."""
