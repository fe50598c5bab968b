"""Paper: a scene becomes a `trace`, a homework its `sheets`, and either is written in one of the `files`."""
