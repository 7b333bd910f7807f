"""The link between two programs. Of the netcode, only this folder does I/O."""
