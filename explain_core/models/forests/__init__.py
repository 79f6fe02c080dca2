"""Each library's trees, read into the one flat forest."""
