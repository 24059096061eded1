"""Fits the decision's network, so that the right meaning's probability is high, or that of "any other sound"."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.decision.trials import UNLISTED, Trial
from voicecmd.recognition import scorer
from voicecmd.recognition.decision import UNLISTED_NATS
from voicecmd.recognition.scorer import Weights

UNITS = 12
FITS = 4
_DECAY = 4e-4
_ITERATIONS = 300


class Stacked:
    """All the rows of some trials."""

    def __init__(self, trials: list[Trial], names: list[str]) -> None:
        columns = [np.concatenate([trial.features[name] for trial in trials]) for name in names]
        self.rows = torch.tensor(np.column_stack(columns), dtype=torch.float32)
        self.right = torch.tensor([trial.right for trial in trials])
        self._meanings = max(trial.meanings.max() for trial in trials) + 1
        cells = [number * self._meanings + trial.meanings for number, trial in enumerate(trials)]
        self._cells = torch.tensor(np.concatenate(cells))

    def log_probabilities(self, weights: Weights) -> Tensor:
        """Return (trials, meanings). A meaning has the odds of its best hypothesis, as in `decision.decide`."""
        by_row = scorer.forward(self.rows, weights)
        cells = len(self.right) * self._meanings
        log_odds = (
            torch.full((cells,), -1e4).scatter_reduce(0, self._cells, by_row, "amax").reshape(len(self.right), -1)
        )
        odds = torch.zeros(cells).index_add(0, self._cells, (by_row + UNLISTED_NATS).clamp(max=30).exp())
        other = odds.reshape(len(self.right), -1)[:, UNLISTED].log1p()
        return torch.column_stack([other, log_odds[:, UNLISTED + 1 :]]).log_softmax(1)


def _fitted(stacked: Stacked, seed: int) -> Weights:
    torch.manual_seed(seed)
    features = stacked.rows.shape[1]
    shapes = (features,), (features, UNITS), (UNITS,), (UNITS,), ()
    learnt = [(0.2 * torch.randn(shape)).requires_grad_() for shape in shapes]
    weights = Weights(stacked.rows.mean(0), stacked.rows.std(0).clamp(min=0.2), *learnt)
    optimiser = torch.optim.LBFGS(learnt, max_iter=_ITERATIONS, history_size=20, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        size = weights.inner.square().sum() + weights.outer.square().sum() + weights.linear.square().sum() / 4
        value = torch.nn.functional.nll_loss(stacked.log_probabilities(weights), stacked.right) + _DECAY * size
        value.backward()
        return value

    optimiser.step(loss)
    return Weights(*(part.detach() for part in weights))


def fit(trials: list[Trial], names: list[str]) -> Weights:
    """Return the weights for some named features: the mean of several fits, which is one wider network."""
    stacked = Stacked(trials, names)
    mean, scale, linear, inner, inner_bias, outer, bias = zip(
        *(_fitted(stacked, seed) for seed in range(FITS)), strict=True
    )
    return Weights(
        mean=mean[0],
        scale=scale[0],
        linear=sum(linear) / FITS,
        inner=torch.cat(inner, 1),
        inner_bias=torch.cat(inner_bias),
        outer=torch.cat(outer) / FITS,
        bias=sum(bias) / FITS,
    )


def save(weights: Weights, names: list[str], folder: Path) -> None:
    """Write the weights into the bundle."""
    stored = {name: part.double().round(decimals=5).tolist() for name, part in weights._asdict().items()}
    (folder / scorer.FILE).write_text(json.dumps({"features": names} | stored) + "\n", encoding="utf-8")
