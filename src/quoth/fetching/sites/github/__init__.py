"""GitHub, through its REST API (60 keyless requests an hour) and its raw files."""
