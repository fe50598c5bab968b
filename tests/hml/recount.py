"""HML in plain Python, recounted from nothing at each step: the truth that the fast learner must match."""

import math
from collections import Counter
from itertools import pairwise


def rate(sequences, criterion):
    def phi(n):
        shannon = n * math.log2(n)
        return shannon - math.log2(math.factorial(n)) if criterion == "multinomial" else shannon

    counts = Counter(symbol for sequence in sequences for symbol in sequence).values()
    length = sum(counts)
    return (phi(length) - math.fsum(map(phi, counts))) / length if length else 0.0


def replace(sequence, pair, symbol):
    """The rewritten sequence, and the indices at which the pair was found."""
    rewritten, found, i = [], [], 0
    while i < len(sequence):
        if tuple(sequence[i : i + 2]) == pair:
            rewritten.append(symbol)
            found.append(i)
            i += 2
        else:
            rewritten.append(sequence[i])
            i += 1
    return rewritten, found


def ranking(sequences, criterion):
    """(left, right, count, gain) of every candidate, best first."""
    candidates = []
    for pair in {pair for s in sequences for pair in pairwise(s)}:
        results = [replace(sequence, pair, "new") for sequence in sequences]
        count = sum(len(found) for _, found in results)
        if count >= 3:
            gain = rate([rewritten for rewritten, _ in results], criterion) - rate(sequences, criterion)
            candidates.append((*pair, count, gain))

    ranked = []
    while candidates:
        top = max(gain for *_, gain in candidates)
        tied = [c for c in candidates if criterion == "frequency" or c[3] > top - 1e-12]
        ranked.append(min(tied, key=lambda c: (-c[2], c[0], c[1])))
        candidates.remove(ranked[-1])
    return ranked


def residuals(model, sequence):
    """What is left before any rule and after each. Input symbols are wrapped, so none equals a rule's."""

    def name(number):
        return ("input", model.alphabet[number]) if number in model.alphabet else number

    stages = [[("input", symbol) for symbol in sequence]]
    for rule in model.rules:
        stages.append(replace(stages[-1], (name(rule.left), name(rule.right)), rule.symbol)[0])
    return stages


def explain(model, sequence):
    """H_G(k): the paper's, until a rule's tile repeats from end to end, and from there the highest."""
    sequence, curve, complete = list(sequence), [], False
    for rule, stage in zip(model.rules, residuals(model, sequence)[1:], strict=True):
        tile, uses = list(model.expand(rule.symbol)), stage.count(rule.symbol)
        endless = tile * (len(sequence) // len(tile) + 2)
        repeats = any(endless[phase:][: len(sequence)] == sequence for phase in range(len(tile)))
        complete |= stage == [rule.symbol] or (uses > 1 and repeats and uses * len(tile) > len(sequence) / 2)
        if complete:
            curve.append((len(sequence) - 1) * rate([range(len(sequence))], model.criterion))
        else:
            curve.append((len(sequence) - len(stage)) * rate([stage], model.criterion))
    return curve


def random_sequences(rng):
    """A few sequences over a small, sparse alphabet, full of runs and repeated motifs. Some are empty."""
    alphabet = rng.sample(range(-3, 40), rng.randint(1, 5))
    motifs = [rng.choices(alphabet, k=rng.choice([1, 1, 2, 3])) for _ in range(5)]
    return [
        [s for _ in range(pieces) for s in rng.choice(motifs) * rng.choice([1, 1, 1, 2, 3, 4, 7])]
        for pieces in [rng.randint(10, 30), *rng.choices([0, 1, 5, 15], k=rng.randint(0, 3))]
    ]
