"""The statements behind `Games`. Each function is given a connection on which a transaction is open."""
