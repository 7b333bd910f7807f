"""From hosting or joining to the lobby."""
