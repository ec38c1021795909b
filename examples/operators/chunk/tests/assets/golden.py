"""What `asccpu test` compares Chunk with."""

import numpy as np


def golden(x, *, axis, output_dtypes):
    """`output_dtypes` has an entry for each output, and in that one for each tensor of a list."""
    return np.split(x, len(output_dtypes[0]), axis)
