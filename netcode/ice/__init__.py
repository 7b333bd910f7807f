"""Which STUN and TURN servers to use. No message and no repr here holds a credential, or text beside one."""
