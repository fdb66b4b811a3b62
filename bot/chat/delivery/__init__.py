"""Posts what happens to its channel, without a request to answer."""
