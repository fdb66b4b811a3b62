"""One reader for each kind of value that people type, in a slash option or in chat."""
