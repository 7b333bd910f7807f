"""Who plays whom next. A format is a pure function of the entrants and the results so far."""
