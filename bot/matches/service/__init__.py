"""Starting, playing and ending matches."""
