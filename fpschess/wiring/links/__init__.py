"""Making WebRTC links, by HTTP or by invite."""
