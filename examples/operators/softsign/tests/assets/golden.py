"""What `asccpu test` compares Softsign with."""

import numpy as np


def golden(x):
    wide = x.astype(np.float32)
    return wide / (1 + np.abs(wide))
