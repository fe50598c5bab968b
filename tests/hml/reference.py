"""Applying a grammar in plain Python, on top of `hml.basic`; and random input."""

from gi_core.hml.basic import rate, replace


def residuals(model, sequence):
    """What is left before any rule and after each. Input symbols are wrapped, so none equals a rule's."""

    def name(number):
        return ("input", model.alphabet[number]) if number in model.alphabet else number

    stages = [[("input", symbol) for symbol in sequence]]
    for rule in model.rules:
        stages.append(replace(stages[-1], name(rule.left), name(rule.right), rule.symbol))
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
