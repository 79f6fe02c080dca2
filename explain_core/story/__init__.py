"""Results become chart descriptions, sentences and trust notes."""
