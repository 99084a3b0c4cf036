"""What the programs' command lines share."""
