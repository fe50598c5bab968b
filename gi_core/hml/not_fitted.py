"""The error of a recogniser used before `fit`. It stands alone because scikit-learn is slow to import."""

from sklearn import exceptions

from gi_core.errors import InputError


class NotFittedError(InputError, exceptions.NotFittedError):  # type: ignore[misc]
    """Both our callers and scikit-learn can catch it."""
