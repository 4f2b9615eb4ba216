"""Writing a new plug-in, and checking one."""
