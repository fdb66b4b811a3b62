"""The processes in which positions are judged, and the queues for them."""
