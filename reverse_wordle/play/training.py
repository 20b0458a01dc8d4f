"""Training the network. Needs the `neural` extra."""

import copy
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from harvest.errors import InputError
from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Patterns
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.neural import INPUTS, OUTPUTS, encode_clues, save_network, word_features
from reverse_wordle.play.presets import Preset
from reverse_wordle.play.state import State, original_state
from reverse_wordle.system import progress

_BATCH, _RATE, _DROPOUT = 256, 2e-3, 0.1  # usual values for so small a network
_PATIENCE = 6  # epochs without a gain
_WHIM = 0.35  # how often the simulated player types a random candidate, which varies the positions


class Lessons(NamedTuple):
    clues: Floats
    fitting: Patterns  # which answers fit, as packed bits; shape: [lesson, answer]
    best: Ints
    answer_features: Floats


def lessons(games: int, seed: int) -> Lessons:
    start = original_state()
    random = np.random.default_rng(seed)
    answers = np.flatnonzero(start.words.is_original_answer)
    clues, fitting, best = [], [], []
    taught: dict[tuple[Turn, ...], tuple[str, Ints]] = {}

    def teach(state: State) -> tuple[str, Ints]:
        if state.turns not in taught:
            position = state.position()
            word = entropy(replace(position, legal=position.pool))
            taught[state.turns] = word, position.pool
            clues.append(encode_clues(state.turns))
            fits = np.bincount(np.searchsorted(answers, position.pool), minlength=len(answers))
            fitting.append(np.packbits(fits))
            best.append(np.searchsorted(answers, start.words.index[word]))
        return taught[state.turns]

    for answer in progress.track(random.choice(answers, games).tolist(), "Simulating games"):
        state = start
        while len(state.turns) < MAX_ROWS and len(state.fitting) > 2:
            word, pool = teach(state)
            word = start.words.words[random.choice(pool)] if random.random() < _WHIM else word
            state = state.after(Turn(word, score(word, start.words.words[answer])))
    return Lessons(np.array(clues), np.array(fitting), np.array(best), word_features(start.words, answers))


class Trained(NamedTuple):
    network: nn.Sequential
    epochs: int
    loss: float  # on lessons that were held back


def build(preset: Preset) -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after in zip((INPUTS, *preset.widths), preset.widths, strict=False):
        layers.append(nn.Linear(before, after))
        if preset.batch_norm:
            layers.append(nn.BatchNorm1d(after))
        layers += [nn.GELU("tanh") if preset.gelu else nn.ReLU(), nn.Dropout(_DROPOUT)]
    return nn.Sequential(*layers, nn.Linear(preset.widths[-1], OUTPUTS))


def _loss(network: nn.Module, lessons: Lessons, batch: Ints, smoothing: float) -> torch.Tensor:
    """Cross-entropy among the words that fit. The smoothing is spread over those alone."""
    features = torch.from_numpy(lessons.answer_features)
    fits = torch.from_numpy(np.unpackbits(lessons.fitting[batch], axis=1, count=len(features)).astype(bool))
    scores = network(torch.from_numpy(lessons.clues[batch])) @ features.T
    logs = scores.masked_fill(~fits, -1e4).log_softmax(dim=1)
    loss = -logs[torch.arange(len(batch)), torch.from_numpy(lessons.best[batch])].mean()
    if smoothing:
        loss = (1 - smoothing) * loss - smoothing * ((logs * fits).sum(dim=1) / fits.sum(dim=1)).mean()
    return torch.as_tensor(loss)


def _schedule(
    preset: Preset, optimiser: torch.optim.Optimizer, steps: int, epochs: int
) -> torch.optim.lr_scheduler.LRScheduler:
    if preset.schedule == "restarts":
        return torch.optim.lr_scheduler.CosineAnnealingWarmRestarts(optimiser, steps * 5)
    if preset.schedule == "one-cycle":
        return torch.optim.lr_scheduler.OneCycleLR(optimiser, 2 * _RATE, total_steps=max(steps * epochs, 10))
    return torch.optim.lr_scheduler.ConstantLR(optimiser, factor=1)


def train(preset: Preset, lessons: Lessons, epochs: int, deadline: float, seed: int) -> Trained:
    """The best network, once the held-back loss stops falling or the `time.monotonic` deadline passes."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = build(preset)
    # The first lesson is the opening position, which starts every game, so every batch has it.
    others = 1 + random.permutation(len(lessons.best) - 1)
    held_back, shown = np.array_split(others, [min(len(lessons.best) // 10, 4000)])
    steps = max(len(shown) // _BATCH, 1)
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.01)
    schedule = _schedule(preset, optimiser, steps, epochs)

    def checked(epoch: int) -> Trained:
        with torch.no_grad():
            return Trained(copy.deepcopy(network.eval()), epoch, float(_loss(network, lessons, held_back, 0)))

    best = checked(0)
    for epoch in progress.track(range(1, epochs + 1), "Training"):
        network.train()
        for batch in np.array_split(random.permutation(shown), steps):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(network, lessons, np.append(batch, 0), preset.label_smoothing))
            optimiser.step()
            schedule.step()
        best = min(best, checked(epoch), key=lambda trained: trained.loss)
        if epoch - best.epochs >= _PATIENCE or time.monotonic() > deadline:
            break
    return best


def train_to_file(
    path: Path, preset: Preset, *, games: int, epochs: int, minutes: float, seed: int
) -> Trained:
    deadline = time.monotonic() + 60 * minutes
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file for the weights.")
    path.parent.mkdir(parents=True, exist_ok=True)  # first, so that a bad path fails before training
    trained = train(preset, lessons(games, seed), epochs, deadline, seed)
    save_network(path, plain_layers(trained.network), preset.gelu)
    return trained


def plain_layers(network: nn.Sequential) -> list[Floats]:
    """The weights for `neural.forward`, with each batch norm folded into the layer before it."""
    linears: list[nn.Linear] = []
    for module in network.eval():
        if isinstance(module, nn.Linear):
            linears.append(module)
        elif isinstance(module, nn.BatchNorm1d):
            linears[-1] = nn.utils.fuse_linear_bn_eval(linears[-1], module)
    return [torch.vstack([linear.weight.T, linear.bias]).detach().numpy() for linear in linears]
