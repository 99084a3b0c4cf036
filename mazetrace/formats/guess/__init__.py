"""Working out what a file leaves unsaid: its layout, its header, its ends and its wall symbol."""
