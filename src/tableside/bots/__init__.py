"""Players that are programs. They answer the same offers, from the same views, as people."""
