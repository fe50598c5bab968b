"""Families to report on. Nothing in the search may be chosen with an eye on these."""

from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

from benchmarks.families import HEX, Family, a_day, joined, letters, nesting, number, one_of, several

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def written_date(rng: Random) -> str:
    day = a_day(rng)
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def price(rng: Random) -> str:
    return f"${10 ** rng.uniform(0, 6):,.2f}"


name = letters(ascii_lowercase, 2, 7)
noun_phrase = joined(one_of("the ", "a "), one_of("", "", "small ", "grey "), one_of("cat", "dog", "bird"))
NOUN_PHRASE = "(the|a)( small| grey)* (cat|dog|bird)"

HELD_OUT = {
    "Version": Family(
        joined(
            "v",
            number(0, 12),
            ".",
            number(0, 30),
            ".",
            number(0, 15),
            one_of("", "", joined("-rc", number(1, 4))),
        ),
        r"v\d+\.\d+\.\d+(-rc\d+)?",
    ),
    "MAC address": Family(several(letters(HEX.upper(), 2), ":", 6), r"[A-Z\d]{2}(:[A-Z\d]{2}){5}"),
    "Invoice number": Family(
        joined("INV/", number(2015, 2026), "/", number(1, 99_999, 5)), r"INV/\d{4}/\d{5}"
    ),
    "File path": Family(
        joined("/", several(name, "/", 1, 4), ".", one_of("txt", "csv", "png")), r"(/[a-z]*)+\.[a-z]+"
    ),
    "Price": Family(price, r"\$\d+(,\d{3})*\.\d{2}"),
    "Phone number": Family(
        joined("(", number(201, 989), ") ", number(200, 999), "-", letters(digits, 4)),
        r"\(\d{3}\) \d{3}-\d{4}",
    ),
    "Postcode": Family(
        joined(letters(ascii_uppercase, 1, 2), number(1, 29), " ", number(0, 9), letters(ascii_uppercase, 2)),
        r"[A-Z]+\d+ \d[A-Z]{2}",
    ),
    "Written date": Family(written_date, r"\d+ [A-Z][a-z]{2} \d{4}"),
    "Log line": Family(
        joined(one_of("INFO", "WARN", "ERROR"), " job ", number(1, 9999), " took ", number(1, 900), " ms"),
        r"[A-Z]+ job \d+ took \d+ ms",
    ),
    "Query string": Family(
        joined("?", several(joined(name, "=", number(0, 500)), "&", 1, 3)), r"\?[a-z]+=\d+(&[a-z]+=\d+)*"
    ),
    "Chess move": Family(
        joined(
            one_of(*"KQRBN"),
            one_of("", "", "x"),
            letters("abcdefgh", 1),
            number(1, 8),
            one_of("", "", "", "+"),
        ),
        r"[A-Z]x?[a-z]\d\+?",
    ),
    "Cell range": Family(
        several(joined(letters(ascii_uppercase, 1), number(1, 400)), ":", 2), r"[A-Z]+\d+:[A-Z]+\d+"
    ),
    "Sentence": Family(
        joined(
            noun_phrase,
            one_of(" sleeps", " sings", *[joined(one_of(" sees ", " follows "), noun_phrase)] * 2),
        ),
        f"{NOUN_PHRASE} (sleeps|sings|sees|follows)( {NOUN_PHRASE})?",
        of_words=True,
    ),
    "Generic type": nesting(
        one_of("int", "str", "bool"), "[a-z]*", {"List<": ">", "Set<": ">", "Option<": ">"}, deepest=3
    ),
    "Nested JSON": nesting(number(0, 9999), r"\d*", {"[": "]", '{"v":': "}"}, deepest=4),
    "LaTeX": nesting(
        letters(ascii_lowercase, 1), "[a-z]*", {r"\sqrt{": "}", r"\hat{": "}", "(": ")^2"}, deepest=4
    ),
}
