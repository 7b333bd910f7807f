"""Links between programs, and duels played over them. Only the WebRTC link does I/O."""
