"""A `Derivation` holds steps, a `Working` types them, and a `Task` judges the whole.

`steps` says how big each step is, `guiding` where the reader needs help, and `hints` what to say.
"""
