"""Fits the two networks to recorded games.

The reader is a plain classifier. The valuer learns by fitted Q-iteration with λ-returns: what a
family is worth is what followed it, as far as the game went on as cunning would now play it.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch

from riddler.games.peeveli.cunning import CAUTION
from riddler.games.peeveli.judgement import KINDS, LIST_KNOWERS, Layer, Weights
from riddler.games.peeveli.styles import PROGRAMS
from training.games import Record

Tensor = Any  # torch is not installed where the types are checked

READER, VALUER = (32,), (128, 48)  # hidden units
READER_EPOCHS, VALUER_EPOCHS = 20, 45
TRACE = 0.6  # λ: how far a target follows the real game, and not the valuer's next opinion
BATCH = 1024
AVERAGING = 0.005  # how fast the weights that are kept follow those that are trained
# How much a miss of some kinds counts, beside one of any other. Programs are few among the games,
# but cunning must do well against each.
EMPHASIS = {"counts": 25.0, "splits": 25.0, "recites": 15.0, "draws": 1.6}

EXACT = len(PROGRAMS)


class Table(NamedTuple):
    """The steps of all games, a row each."""

    kind: Tensor
    scores: Tensor
    options: Tensor  # all the steps' rows, one after another
    step: Tensor  # of each option
    taken: Tensor  # the option's row
    gap: Tensor  # misses after the reply and before the next step, or the end
    left: Tensor  # steps after this one


class Network:
    """Layers of rectified units. It is trained on standardised inputs, and averaged as it goes."""

    def __init__(self, inputs: Tensor, sizes: Sequence[int]) -> None:
        self.mean, self.spread = inputs.mean(0), inputs.std(0).clamp(min=0.05)
        layers = []
        for before, after in zip([inputs.shape[1], *sizes], sizes, strict=False):
            layers += [torch.nn.Linear(before, after), torch.nn.ReLU()]
        self.trained = torch.nn.Sequential(*layers[:-1])
        update = torch.optim.swa_utils.get_ema_multi_avg_fn(1 - AVERAGING)
        self.kept = torch.optim.swa_utils.AveragedModel(self.trained, multi_avg_fn=update)
        self.optimiser = torch.optim.AdamW(self.trained.parameters(), weight_decay=0.05)

    def __call__(self, inputs: Tensor) -> Tensor:
        with torch.no_grad():
            return self.kept((inputs - self.mean) / self.spread)

    def epoch(self, inputs: Tensor, loss: Callable[[Tensor, Tensor], Tensor], done: float) -> None:
        """`loss` takes the outputs and their rows. `done` is how far the training has come."""
        self.optimiser.param_groups[0]["lr"] = 0.004 * (1.05 - done)
        inputs = (inputs - self.mean) / self.spread
        for rows in torch.randperm(len(inputs)).split(BATCH):
            self.optimiser.zero_grad()
            loss(self.trained(inputs[rows]), rows).backward()
            self.optimiser.step()
            self.kept.update_parameters(self.trained)

    def layers(self, extra_bias: Tensor = 0) -> list[Layer]:
        """As plain numbers, for inputs as they come."""
        found = [[each.bias.data, each.weight.data] for each in self.kept.module[::2]]
        weights = found[0][1] / self.spread
        found[0] = [found[0][0] - weights @ self.mean, weights]
        found[-1][0] = found[-1][0] + extra_bias
        return [
            [
                (round(bias, 4), [round(weight, 4) for weight in row])
                for bias, row in zip(biases.tolist(), rows.tolist(), strict=True)
            ]
            for biases, rows in found
        ]


def fit(records: Sequence[Record]) -> Weights:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the layers are too small to share
    table = _table(records)
    # The evidence ends with a mark for each program that would have played just so.
    ruled_out = torch.zeros(len(table.kind), len(KINDS))
    ruled_out[:, :EXACT] = (table.scores[:, -EXACT:] - 1) * 30

    def misread(scores: Tensor, rows: Tensor) -> Tensor:
        return torch.nn.functional.cross_entropy(scores + ruled_out[rows], table.kind[rows])

    reader = Network(table.scores, [*READER, len(KINDS)])
    for epoch in range(READER_EPOCHS):
        reader.epoch(table.scores, misread, epoch / READER_EPOCHS)
    emphasis = torch.tensor([EMPHASIS.get(kind, 1.0) for kind in KINDS]).log()
    belief = (reader(table.scores) + ruled_out + emphasis).softmax(1)
    return Weights(reader=reader.layers(emphasis), valuer=_valuer(table, belief).layers())


def _valuer(table: Table, belief: Tensor) -> Network:
    inputs = torch.cat([belief[table.step], table.options[:, 2 + EXACT :]], 1)
    learnt = table.kind >= EXACT
    seen, head = inputs[table.taken[learnt]], table.kind[learnt, None] - EXACT
    valuer = Network(seen, [*VALUER, len(KINDS) - EXACT])

    def misjudged(misses: Tensor, rows: Tensor) -> Tensor:
        return (misses.gather(1, head[rows])[:, 0] - targets[rows]).square().mean()

    for epoch in range(VALUER_EPOCHS):
        # At first the valuer has no opinion worth having, and the games count as they were played.
        targets = _returns(table, belief, valuer(inputs) if epoch > 3 else None)[learnt]
        valuer.epoch(seen, misjudged, epoch / VALUER_EPOCHS)
    return valuer


def _returns(table: Table, belief: Tensor, opinions: Tensor | None) -> Tensor:
    """For each step, the misses that its family leads to."""
    miss, best, trace = table.options[:, 0], table.taken, 1.0
    expected = torch.zeros(len(table.kind))
    if opinions is not None:
        misses = torch.cat([table.options[:, 2 : 2 + EXACT], opinions], 1)
        best, trace = _best(table, belief, misses), TRACE
        expected = misses[best, table.kind]
    followed = trace * (best == table.taken)
    returns = table.gap.clone()
    for left in range(1, int(table.left.max()) + 1):
        now = (table.left == left).nonzero()[:, 0]
        then = now + 1
        returns[now] += miss[best[then]] + expected[then].lerp(returns[then], followed[then])
    return returns


def _best(table: Table, belief: Tensor, misses: Tensor) -> Tensor:
    """The row of the option that `cunning.best` puts first, for each step."""
    cautious = belief[:, : len(LIST_KNOWERS)].sum(1) > CAUTION
    barred = cautious[table.step] & (table.options[:, 1] == 0)
    worth = table.options[:, 0] + (belief[table.step] * misses).sum(1) - 1000 * barred
    most = torch.full([len(belief)], -torch.inf).scatter_reduce(0, table.step, worth, "amax")
    rows = (worth == most[table.step]).nonzero()[:, 0]
    return torch.zeros_like(table.taken).scatter_reduce(0, table.step[rows], rows, "amax")


def _table(records: Sequence[Record]) -> Table:
    scores, options, rows, first = array("f"), array("f"), [], 0
    for kind, steps, total in records:
        ends = [*(step.misses for step in steps), total][1:]
        for number, (step, end) in enumerate(zip(steps, ends, strict=True)):
            scores += step.scores
            options += step.options
            miss = step.options[step.taken * len(step.options) // step.width]
            gap = end - step.misses - int(miss)
            rows.append((kind, step.width, first + step.taken, gap, len(steps) - 1 - number))
            first += step.width
    kinds, widths, taken, gaps, left = torch.tensor(rows).T
    return Table(
        kinds,
        torch.frombuffer(scores, dtype=torch.float32).view(len(rows), -1),
        torch.frombuffer(options, dtype=torch.float32).view(first, -1),
        torch.repeat_interleave(widths),
        taken,
        gaps.float(),
        left,
    )
