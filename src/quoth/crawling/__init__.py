"""Calls that read more than one page: a question to a whole site, its outline, a whole thread, or several URLs."""
