"""The training loop. PyTorch is imported only when it runs."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from realizer_order.errors import require
from realizer_order.io.files import replacing
from realizer_order.kit.arrays import Floats
from realizer_order.kit.layers import Tensor

_CHECKPOINT_STEPS = 500


class Schedule(NamedTuple):
    """The learning rate rises to `rate` over `warmup` steps, then falls to zero."""

    steps: int
    rate: float
    warmup: int = 50
    weight_decay: float = 0.0
    betas: tuple[float, float] = (0.9, 0.99)


def parameter(random: np.random.Generator, spread: float, *shape: int) -> Tensor:
    """A weight to be learnt, drawn from a normal distribution around zero."""
    torch = require("torch", extra="train")
    return torch.tensor(
        random.normal(0, spread, shape), dtype=torch.float32, requires_grad=True
    )


def optimise(
    weights: Mapping[str, Tensor],
    loss_at: Callable[[int], Tensor],
    schedule: Schedule,
    *,
    checkpoint: Path | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Floats]:
    """Lower `loss_at(step)` with AdamW, and return the weights as arrays.

    A killed run goes on from its `checkpoint`. PyTorch is seeded at each step, so the
    result is that of an unbroken run if the batch depends on the step alone. The
    caller's random state is left as it was.
    """
    torch = require("torch", extra="train")
    adam = torch.optim.AdamW(
        weights.values(),
        betas=schedule.betas,
        weight_decay=schedule.weight_decay,
        fused=True,
    )
    done = 0
    if checkpoint and checkpoint.exists():
        done, saved, moments = torch.load(checkpoint, weights_only=True)
        adam.load_state_dict(moments)
        for name, weight in weights.items():
            weight.data.copy_(saved[name])
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        for step in range(done, schedule.steps):
            torch.default_generator.manual_seed(step)
            rising, falling = (step + 1) / schedule.warmup, 1 - step / schedule.steps
            adam.param_groups[0]["lr"] = schedule.rate * min(rising, falling)
            adam.zero_grad()
            loss_at(step).backward()
            adam.step()
            progress(step + 1, schedule.steps)
            if checkpoint and (step + 1) % _CHECKPOINT_STEPS == 0:
                with replacing(checkpoint) as file:
                    torch.save((step + 1, dict(weights), adam.state_dict()), file)
    return {name: weight.detach().numpy() for name, weight in weights.items()}
