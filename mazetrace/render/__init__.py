"""Pictures of a maze at one step of a search. No Qt: the window and the exports share this code."""
