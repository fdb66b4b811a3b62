"""What group games do."""
