"""What `locate` is made of: the words of each definition, their ranking, and the places that a text cites."""
