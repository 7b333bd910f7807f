"""Sea battle as a kind of duel. Each side has waters of its own, where its fleet lies hidden."""
