"""Result pages → hits: by an engine's selectors, else by structure, else as a wall or an empty page. Pure."""
