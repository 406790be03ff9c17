"""Tells a page's main content from the rest."""
