"""Running functions in other processes, where they can be watched and stopped, and hold up nobody."""
