"""What the home page starts from: a few examples of a rule to teach, and secret rules to find."""

from typing import NamedTuple

from gi_core.formats.samples.readings import Reading


class Starter(NamedTuple):
    """`asking` is how the computer puts its question, and so tells the visitor which rule is meant."""

    title: str
    asking: str
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    reading: Reading | None = None
    beads: str = ""  # symbols that are clicked, not typed


class Secret(NamedTuple):
    told: str
    grammar: str


STARTERS = {
    "sentences": Starter(
        "Sentences",
        "Is this a good sentence?",
        ("the cat sleeps", "the big cat sleeps", "the big dog eats"),
        ("cat the eats",),
        "words",
    ),
    "laughs": Starter("Laughs", "Is this a laugh?", ("haha", "hahaha"), ("hah",), "characters"),
    "beads": Starter(
        "Mirror beads",
        "Are the two sides mirror images?",
        ("●|●", "▲●|●▲", "■▲|▲■", "●■|■●"),
        ("●▲|●▲",),
        "characters",
        "●▲■|",
    ),
    "dates": Starter(
        "Dates",
        "Is this a date that starts with its day?",
        ("3 May 2021", "14 June 1998", "27 March 2021", "14 May 1998"),
        ("2021 2021",),
        "words",
    ),
    "plates": Starter(
        "Number plates",
        "Is this a plate like the others?",
        ("KLM-405", "RUG-719", "BEZ-268"),
        ("405-KLM",),
        "text",
    ),
    "empty": Starter("Start empty", "Does this follow your rule?"),
}

GAME = Starter("Secret rule game", "Does this follow the secret rule?", reading="characters", beads="●▲")
SECRETS = (
    Secret("It starts and ends with a circle.", "S -> ●A\nA -> ●A | ▲B | λ\nB -> ●A | ▲B"),
    Secret("No two triangles touch.", "S -> ●S | ▲A | λ\nA -> ●S | λ"),
    Secret("All circles come before all triangles.", "S -> ●S | ▲A | λ\nA -> ▲A | λ"),
    Secret("The number of triangles is even.", "S -> ●S | ▲A | λ\nA -> ●A | ▲S"),
    Secret("Some circles, and then just as many triangles.", "S -> ●S▲ | λ"),
    Secret("The second half mirrors the first.", "S -> ●S● | ▲S▲ | λ"),
)
