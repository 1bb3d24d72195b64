"""How any game is taught: scenes, the tutor, the table and the classroom. It draws nothing."""
