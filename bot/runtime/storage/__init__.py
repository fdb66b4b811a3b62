"""The database's file, connections and backups, and the runtime's own tables."""
