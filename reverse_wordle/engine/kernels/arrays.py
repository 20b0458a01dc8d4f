"""Names for the kinds of array that get passed around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Shape: [position, word], so that loops over words vectorise.
Letters = NDArray[np.unsignedinteger[Any]]
Patterns = NDArray[np.uint8]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]
Weights = NDArray[np.uint32]
