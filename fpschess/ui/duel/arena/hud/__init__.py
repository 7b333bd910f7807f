"""What is drawn flat over an arena."""
