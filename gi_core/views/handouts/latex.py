"""Handouts as a LaTeX document for pdflatex, with the figures in TikZ."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from gi_core.errors import InputError
from gi_core.formats.grammars.latex import latex_character
from gi_core.views.handouts.document import (
    CHANGED,
    PANEL,
    SOFT,
    STEP_COLUMNS,
    Block,
    Cells,
    Document,
    Figure,
    Gallery,
    Paragraph,
    Room,
    Section,
    Shape,
    Spans,
    StepRow,
    StepTable,
    TextSpan,
)

PAGE = 490 + 600j  # the room for a figure, in points
SCALE = 0.42  # points for a unit of a figure, so that its labels are as large as the text
LETTER = 5.25  # the width of one in typewriter type, in points
LONGEST_BOX = 34  # letters; a box cannot be broken over lines
MOST_ROWS = 25  # of a small table, which cannot be broken over pages

_PREAMBLE = rf"""\documentclass[a4paper]{{article}}
\usepackage[margin=18mm]{{geometry}}
\usepackage{{amssymb,array,graphicx,longtable,tikz}}
\definecolor{{changed}}{{HTML}}{{{CHANGED}}}
\definecolor{{panel}}{{HTML}}{{{PANEL}}}
\definecolor{{soft}}{{HTML}}{{{SOFT}}}
\DeclareFontShape{{OT1}}{{cmtt}}{{bx}}{{n}}{{<->ssub*cmtt/m/n}}{{}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{4pt}}
\setlength{{\fboxsep}}{{1pt}}
\newcommand{{\tile}}[2]{{\colorbox{{#1}}{{\rule[-2pt]{{0pt}}{{8.5pt}}#2}}\hspace{{1.5pt}}}}
\newcommand{{\roomfor}}{{\par\penalty0\ifdim\dimexpr\pagegoal-\pagetotal\relax<7cm\newpage\fi}}
\newsavebox{{\content}}
\newcommand{{\fit}}[1]{{\sbox{{\content}}{{#1}}%
  \ifdim\wd\content>\linewidth\resizebox{{\linewidth}}{{!}}{{\usebox{{\content}}}}\else\usebox{{\content}}\fi}}
\newcolumntype{{P}}[1]{{>{{\raggedright\arraybackslash\small\setlength{{\parskip}}{{2pt}}}}p{{#1\linewidth}}}}
\begin{{document}}
\raggedright"""
_SIGNS = {
    "✓": r"$\checkmark$",
    "✗": r"$\times$",
    "␣": r"\texttt{\symbol{32}}",
    "−": "$-$",
    "–": r"\textrm{--}",
    "—": r"\textrm{---}",
    "…": r"$\ldots$",
    "‘": "`{}",
    "’": "'{}",
    "“": r"\textrm{``}",
    "”": r"\textrm{''}",
    "′": "$'$",
    "″": "$''$",
    "‖": r"$\|$",
    "≢": r"$\not\equiv$",
    "\xa0": "~",
    "\u2060": "",
}
_MATHS = {
    **{"■": "blacksquare", "▲": "blacktriangle"},
    **{"∈": "in", "∉": "notin", "⊆": "subseteq", "≡": "equiv", "∃": "exists", "∀": "forall", "≈": "approx"},
    **{"⇒": "Rightarrow", "←": "leftarrow", "↔": "leftrightarrow", "↵": "hookleftarrow", "∞": "infty"},
    **{"⟨": "langle", "⟩": "rangle", "±": "pm", "•": "bullet", "●": "bullet", "○": "circ", "◇": "diamond"},
}


def write(documents: Sequence[Document]) -> bytes:
    """Each document starts a new page."""
    parts = (rf"\section*{{{_escaped(each.title)}}}" + f"\n\n{_blocks(each.blocks)}" for each in documents)
    body = "\n\n\\clearpage\n".join(parts)
    return f"{_PREAMBLE}\n\n{body}\n\n\\end{{document}}\n".encode()


def _blocks(blocks: Iterable[Block], gap: str = "\n\n") -> str:
    return gap.join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Paragraph(spans):
            return rf"\leavevmode {_spans(spans)}"
        case Section(title):
            return rf"\roomfor\subsection*{{{_escaped(title)}}}"
        case Cells(rows) if len(rows) > MOST_ROWS:
            return _blocks(Cells(rows[at : at + MOST_ROWS]) for at in range(0, len(rows), MOST_ROWS))
        case Cells(rows):
            columns = max(map(len, rows))
            lines = " \\\\\n".join(_cells(row, columns) for row in rows)
            layout = "@{}" + r"l@{\hspace{7pt}}" * columns
            return f"\\fit{{\\begin{{tabular}}[t]{{{layout}}}\n{lines}\n\\end{{tabular}}}}"
        case Gallery(figures):
            pictures = "\\hspace{2em plus 1em}%\n".join(map(_figure, figures))
            return f"{{\\centering\\setlength{{\\lineskip}}{{14pt}}\n{pictures}\\par}}"
        case Room(centimetres):
            return rf"\framebox[\linewidth]{{\rule{{0pt}}{{{centimetres}cm}}}}"
        case StepTable(unit, steps):
            head = " & ".join(rf"\textbf{{{_escaped(title)}}}" for title in (unit, *STEP_COLUMNS))
            start = r"\begin{longtable}{@{}P{0.07}P{0.41}P{0.47}@{}}"
            return "\n".join([start, rf"{head} \\ \hline \endhead", *map(_step, steps), r"\end{longtable}"])


def _step(row: StepRow) -> str:
    happens, evidence = (_blocks(column, "\\par\n") for column in (row.happens, row.evidence))
    room = "5pt" if happens or evidence else "11mm"
    cells = " &\n".join([rf"\rule{{0pt}}{{12pt}}{row.number}", happens, evidence])
    return rf"{cells} \\* \noalign{{\vskip{room}}} \hline"


def _cells(row: Sequence[Spans], columns: int) -> str:
    *first, last = (f"{{{_spans(cell)}}}" for cell in row)
    if len(row) < columns:
        last = rf"\multicolumn{{{columns - len(first)}}}{{@{{}}l@{{}}}}{last}"
    return " & ".join([*first, last])


def _spans(spans: Spans) -> str:
    return "".join(map(_span, spans))


def _span(span: TextSpan) -> str:
    if not span.mono and not span.text.strip():
        return "\n"
    is_long = _width(span.text) > LONGEST_BOX
    has_long_word = any(_width(word) > LONGEST_BOX for word in span.text.split())
    text = _escaped(span.text, span.mono, r"\allowbreak{}" if has_long_word else "")
    if span.mono:
        text = rf"\texttt{{{text}}}"
    if span.bold:
        text = rf"\textbf{{{text}}}"
    if (span.changed or span.boxed) and not is_long:
        return rf"\tile{{{'changed' if span.changed else 'panel'}}}{{{text}}}"
    return rf"\textcolor{{soft}}{{{{}}{text}}}" if span.soft else text


def _width(text: str) -> int:
    """In letters, of which a character's number takes about seven."""
    return sum(7 if "[U+" in _letter(character, True) else 1 for character in text)


def _escaped(text: str, mono: bool = False, between: str = "") -> str:
    return between.join(_letter(character, mono) for character in text)


@cache
def _letter(character: str, mono: bool) -> str:
    """One that LaTeX's standard fonts lack is written as its number in Unicode."""
    if character == " ":
        return "\\ " if mono else " "
    if character in "-!?":
        return f"{character}{{}}"
    if character in _SIGNS or character in _MATHS:
        return _SIGNS[character] if character in _SIGNS else f"$\\{_MATHS[character]}$"
    if not mono and character in "%&#${}":
        return f"\\{character}"
    if found := re.fullmatch(r"<(super|sub)> (\w+)", unicodedata.decomposition(character)):
        return rf"\text{found[1]}script{{{_letter(chr(int(found[2], 16)), mono)}}}"
    try:
        written = latex_character(character)
    except InputError:
        return rf"\textrm{{\scriptsize[U+{ord(character):04X}]}}"
    return rf"\texttt{{{written}}}" if written.startswith(r"\symbol") and not mono else written


def _figure(figure: Figure) -> str:
    scale = min(SCALE, PAGE.real / figure.size.real, PAGE.imag / figure.size.imag)
    width = min(PAGE.real, max(scale * figure.size.real, 4.5 * len(figure.caption)))
    shapes = "\n".join(_shape(shape, scale) for shape in figure.shapes)
    frame = f"{_point(figure.corner, scale)} rectangle {_point(figure.corner + figure.size, scale)}"
    return (
        f"\\begin{{minipage}}[b]{{{width + 1:.0f}pt}}\\centering\n"
        "\\begin{tikzpicture}[x=1pt,y=-1pt,inner sep=0pt]\n"
        f"\\useasboundingbox {frame};\n{shapes}\n\\end{{tikzpicture}}\\par\n"
        f"{{\\small {_escaped(figure.caption)}}}\n\\end{{minipage}}"
    )


def _point(point: complex, scale: float) -> str:
    return f"({scale * point.real:.1f},{scale * point.imag:.1f})"


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code)
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _shape(shape: Shape, scale: float) -> str:
    if shape.kind == "text":
        anchor = {"start": "mid west", "middle": "mid", "end": "mid east"}[shape.anchor]
        style = f"anchor={anchor},scale={0.6 * shape.width * scale / LETTER:.2f},text={_colour(shape.fill)}"
        return (
            rf"\node[{style}] at {_point(shape.points[0], scale)} {{\ttfamily {_escaped(shape.text, True)}}};"
        )
    options = [f"fill={_colour(shape.fill)}"] if shape.fill else []
    if shape.stroke:
        options += [f"draw={_colour(shape.stroke)}", f"line width={scale * shape.width:.2f}pt"]
    if shape.dashes:
        options.append(
            "dash pattern=on {:.1f}pt off {:.1f}pt".format(*(scale * each for each in shape.dashes))
        )
    points = (_point(point, scale) for point in shape.points)
    if shape.kind == "ellipse":
        radii = scale * shape.points[1]
        path = f"{next(points)} ellipse ({radii.real:.1f}pt and {radii.imag:.1f}pt)"
    else:
        moves = {"M": "{}", "L": "-- {}", "C": ".. controls {} and {} .. {}", "Z": "-- cycle"}
        path = " ".join(moves[command] for command in shape.commands).format(*points)
    return rf"\path[{','.join(options)}] {path};"
