"""Where programs import the types of `Result.spec` and `Result.outcome` from."""

from shared.specs.search import Outcome, SearchSpec

__all__ = ["Outcome", "SearchSpec"]
