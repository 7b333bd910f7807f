"""The referee, the seats and the messages between them. Pure: no I/O, and no clock but the `now` given."""
