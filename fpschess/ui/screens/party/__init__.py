"""A party: its gathering, the hall between games, the podium, and the big screen."""
