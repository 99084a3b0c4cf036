"""splitmix64: a random generator so small that a seed means the same thing everywhere, for ever.

Its state is one number, kept in a one-element array so that kernels can advance it too.
"""

import secrets

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.limits import MAX_SEED
from mazetrace.system.arrays import U64
from mazetrace.system.jit import compiled_form_of

_GAMMA = 0x9E3779B97F4A7C15
_MIX_1 = 0xBF58476D1CE4E5B9
_MIX_2 = 0x94D049BB133111EB
_64_BITS = 2**64 - 1


def fresh_seed() -> int:
    """A seed short enough to read out in class."""
    return secrets.randbelow(1_000_000)


def seeded(seed: int) -> U64:
    if not 0 <= seed <= MAX_SEED:
        raise BadInput(f"a seed must be from 0 to {MAX_SEED}")
    return np.array([seed], np.uint64)


def draw_below(state: U64, bound: int) -> int:
    """A number from 0 up to, but not including, `bound`."""
    state[0] = z = (int(state[0]) + _GAMMA) & _64_BITS
    z = (z ^ z >> 30) * _MIX_1 & _64_BITS
    z = (z ^ z >> 27) * _MIX_2 & _64_BITS
    return ((z ^ z >> 31) >> 32) * bound >> 32


@compiled_form_of(draw_below)
def _draw_below_in_machine_words(state: U64, bound: int) -> np.int64:
    word = np.uint64
    state[0] = z = state[0] + word(_GAMMA)
    z = (z ^ z >> word(30)) * word(_MIX_1)
    z = (z ^ z >> word(27)) * word(_MIX_2)
    return np.int64(((z ^ z >> word(31)) >> word(32)) * word(bound) >> word(32))


def draw_words(state: U64, count: int) -> U64:
    """The next `count` 64-bit numbers at once. They are all different."""
    z = state[0] + np.arange(1, count + 1, dtype=np.uint64) * np.uint64(_GAMMA)
    if count:
        state[0] = z[-1]
    z = (z ^ z >> np.uint64(30)) * np.uint64(_MIX_1)
    z = (z ^ z >> np.uint64(27)) * np.uint64(_MIX_2)
    words: U64 = z ^ z >> np.uint64(31)
    return words
