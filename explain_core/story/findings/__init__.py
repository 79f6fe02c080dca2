"""The sentences that state what a chart shows, made from its numbers."""
