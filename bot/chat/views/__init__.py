"""Messages, made from values. Nothing here sends one."""
