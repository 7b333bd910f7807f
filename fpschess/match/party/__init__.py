"""An evening of games in one room: who plays whom, and who leads. Pure functions of one immutable value."""
