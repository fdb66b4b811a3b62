"""Discord: read a request, call the service, show the outcome."""
