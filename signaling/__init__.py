"""Finding a host and greeting it. SDP is opaque text here."""
