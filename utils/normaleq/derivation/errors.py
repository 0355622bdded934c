"""The one error that checked algebra raises."""


class DerivationError(ValueError):
    """A step is wrong, its shapes do not fit, or it cannot be checked."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines instead of the frames, which are ours and not the learner's.
        return f"DerivationError: {self}".splitlines()
