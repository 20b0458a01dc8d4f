"""Names for the kinds of array that get passed around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Letters = NDArray[
    np.unsignedinteger[Any]
]  # [position, word]: column-major, so that loops over words vectorise
Patterns = NDArray[np.uint8]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]
