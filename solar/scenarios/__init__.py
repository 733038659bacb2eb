"""Where worlds come from: built-in set-ups and people's files."""
