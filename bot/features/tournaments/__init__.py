"""Knockouts, Swiss events and leagues that run themselves."""
