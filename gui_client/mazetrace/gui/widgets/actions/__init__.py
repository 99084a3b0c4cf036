"""What the user can ask for: the menus, and the commands behind their entries."""
