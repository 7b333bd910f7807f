"""One member's side: intents become requests, and announcements a view and events."""
