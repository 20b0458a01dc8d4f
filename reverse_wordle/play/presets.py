"""The networks that `train` offers."""

from typing import NamedTuple


class Preset(NamedTuple):
    widths: tuple[int, ...]
    schedule: str = "constant"  # or "restarts" (cosine, warm) or "one-cycle"
    batch_norm: bool = False
    gelu: bool = False
    label_smoothing: float = 0.0


PRESETS = {
    "base": Preset((512, 256, 128)),
    "normed": Preset((768, 384, 192), "restarts", batch_norm=True),
    "wide": Preset((1024, 512), "one-cycle"),
    "deep": Preset((1024, 512, 256, 128), gelu=True, label_smoothing=0.1),
    "tiny": Preset((32,)),
}
