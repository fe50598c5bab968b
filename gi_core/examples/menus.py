"""What the menus say of the examples on /hml. This needs no NumPy, so a page opens without it."""

from typing import Literal, NamedTuple


class Preset(NamedTuple):
    """The title of a sequence in `sequences.EXAMPLES`, and the settings that it opens with."""

    title: str
    criterion: Literal["multinomial", "shannon", "frequency"]
    rules: int


PRESETS = {
    "story": Preset("A short story", "shannon", 100),
    "english": Preset("English text", "shannon", 60),
    "planted": Preset("A word in noise", "multinomial", 40),
    "counting": Preset("123123…", "shannon", 12),
    "dna": Preset("DNA", "shannon", 40),
    "speech": Preset("Speech bursts", "multinomial", 100),
}
LANGUAGES = {
    "English": "eng",
    "Finnish": "fin",
    "French": "fra",
    "German": "deu",
    "Italian": "ita",
    "Spanish": "spa",
}
CREDITS = {
    "finch": "Sound and labels: Bengalese Finch Song Repository, Nicholson, Queen and Sober 2017, CC BY 4.0."
}
