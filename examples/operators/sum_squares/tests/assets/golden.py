"""What `asccpu test` compares SumSquares with."""

import numpy as np


def golden(x):
    return np.square(x, dtype=np.float64).sum()
