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
    "laughs": Starter("Laughs", "Is this a laugh?", ("haha", "hahahaha"), ("hah",), "characters"),
    "beads": Starter(
        "Mirror beads",
        "Is the right side a mirror image of the left?",
        ("●|●", "▲●|●▲", "■▲|▲■", "●■|■●"),
        ("●▲|●▲",),
        "characters",
        "●▲■|",
    ),
    "dates": Starter(
        "Dates",
        "Is this written like a date, whatever its digits?",
        ("14/03/2021", "27/11/1998", "05/08/1967", "30/12/2004", "19/06/1850"),
        (),
        "text",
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
