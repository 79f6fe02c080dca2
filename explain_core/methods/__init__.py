"""One module per method: a study in, a frozen result out."""
