"""What release 0.1.0 showed on /learn and /debug, in the words and controls of today."""

RULES = {  # a non-terminal went by its prefix
    "[ε] → x[ε]y": "S → xSy",
    "Add [λ] → a[λ]: you chose this line": "Add S → aS: you chose this line",
    "[b] → aa[bb]c": "A → aaBc",
    "[a] → b[ab]": "A → bB",
    "[λ] → p[p]qr": "S → pAqr",
    "[λ] → m[λ]n": "S → mSn",
    "[λ] → w[w]": "S → wA",
    "[ε] → w[w]": "S → wA",
    "[λ] → open [λ] shut": "S → open S shut",
    "[ε] → b[b]c": "S → bAc",
    "[7] → 7[7]8": "A → 7A8",
}
FIGURES = {"0.99 (0.94–1.00)": "1.00 (1.00–1.00)"}  # the search's accuracy on one learning curve
BITS = {"58.6", "55.5", "87.2 bits", "31.3 bits", "99.6 bits"}  # the search counts them in another code
DIRECTIONS = {"Search": "The left", "Search from the right": "The right", "Search both ways": "Both ends"}


def as_today(entry):
    menus, buttons = dict(entry.get("menus", {})), {}
    if menus.get("Learner") in DIRECTIONS:
        buttons = {"Read strings from": DIRECTIONS[menus["Learner"]], "Effort": menus.pop("Effort")}
        menus["Learner"] = "Search"
    if menus.get("Learner") == "Both: learning curve":
        menus["Learner"] = "Learning curve"
    if "Grammar" in menus:
        buttons["View"] = menus.pop("View")
    stops = []
    for stop in entry.get("then", []):
        grammar = stop["choose"].get("Grammar", "")
        if grammar.startswith("Learned: "):  # /debug offers the one that is on /learn
            stops.append(
                {"page": "learn", "choose": {"Example": grammar.removeprefix("Learned: ")}, "shows": []}
            )
        stops.append(as_today(stop))
    shows = [(RULES | FIGURES).get(text, text) for text in entry["shows"] if text not in BITS]
    return entry | {"shows": shows, "menus": menus, "buttons": buttons, "then": stops}
