"""What the service and its clients have in common."""
