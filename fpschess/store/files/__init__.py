"""Games as files that players pass round."""
