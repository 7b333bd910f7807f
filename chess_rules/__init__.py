"""Chess in which a capture can be lost: boards, outcomes, clocks, PGN and the bot's search. Pure."""
