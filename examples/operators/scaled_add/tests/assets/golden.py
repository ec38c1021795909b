"""What `asccpu test` compares ScaledAdd with."""

import numpy as np


def golden(x, y=None, *, alpha):
    return alpha * x.astype(np.float32) + (0 if y is None else y)
