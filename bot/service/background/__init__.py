"""What happens with nobody asking: deadlines, events and retries, and the time they run on."""
