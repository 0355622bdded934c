"""The `normaleq` command: what it takes to hand the lessons to a reader."""
