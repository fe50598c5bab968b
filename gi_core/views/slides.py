"""A lesson as one HTML file that plays offline, and several as a site that needs no server."""

from collections.abc import Sequence
from html import escape
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote

from markdown_it import MarkdownIt

from gi_core.errors import InputError, located
from gi_core.formats.saved.lessons import Page, titled_text
from gi_core.formats.source import File
from gi_core.paths import ASSETS
from gi_core.runs import lessons, saving
from gi_core.runs.caller import progress_of
from gi_core.runs.description import Exercise, SampleInput, Study
from gi_core.runs.work import Work
from gi_core.views import standalone
from gi_core.views.handouts import webpage
from gi_core.views.scenes import scene_of

SLIDES = ASSETS / "slides"
INDEX = "index.html"
_MARKDOWN = MarkdownIt("js-default").disable("image")  # HTML in a lesson stays text


def lesson_page(file: File, app: str = "", empty: str = "λ", in_site: bool = False) -> bytes:
    """`app` is the address at which students can open the app, for the exercises."""
    lesson, tell = lessons.lesson_in(file), progress_of("Exporting")
    _check_address(app)
    sections = []
    for number, page in enumerate(lesson.pages):
        text = f"{lesson.opening if number == 0 else ''}\n\n{titled_text(page)}"
        prose, run = _MARKDOWN.render(text.replace("λ", empty)), ""
        with located(f"Page “{page.title}”: "):
            if page.show and page.show.kind in lessons.TASKS:
                prose += f'<p class="needs-app">{_invitation(file, number, app)}</p>'
            elif page.show:
                scene = scene_of(Study(file=file, page=number), empty)
                run = f'<div class="run"></div>{standalone.held(scene)}'
        sections.append(f'<section hidden><div class="prose">{prose}</div>{run}</section>')
        tell(len(sections) / len(lesson.pages))
    way_back = f'<a href="{INDEX}">All lessons</a>' if in_site else ""
    header = (
        f"<header data-slides><h1>{escape(lesson.title)}</h1>{way_back}"
        '<button id="previous">Previous page</button>'
        '<span id="count" role="status"></span><button id="next">Next page</button>'
        '<button id="present">Present</button></header>'
    )
    styles = (SLIDES / "standalone.css").read_text(encoding="utf-8")
    return standalone.page(
        lesson.title, f"{header}<main>{''.join(sections)}</main>", SLIDES / "standalone.js", styles
    )


def _check_address(app: str) -> None:
    if app and not app.startswith(("http://", "https://")):
        raise InputError(f"The app’s address must start with http:// or https://, and is {app}.")


def _invitation(file: File, number: int, app: str) -> str:
    """Without a link, the file does not hold the exercise's target."""
    if app and (link := _link(file, number)):
        address = f"{app.rstrip('/')}/lessons?s={link}"
        return f'<a href="{escape(address)}" target="_blank" rel="noopener">Do this exercise in the app</a>'
    return "This exercise needs the gi-explorer app, which checks your answer. Open this lesson there."


def _link(file: File, number: int) -> str | None:
    """A lesson that the app lacks does not fit in a link, but one exercise does."""
    page = lessons.lesson_in(file).pages[number]
    assert page.show
    if built_in := next((key for key, each in lessons.BUILT_IN.items() if each.data == file.data), ""):
        name, run = f"study/{built_in}", Study(built_in, page=number)
    elif lessons.exercise_target(page.show.target).dl_table:
        task: Literal["write", "teach"] = "write" if page.show.kind == "write" else "teach"
        exercise = Exercise(
            task, _plain(page), page.show.target, page.show.grammar, SampleInput(*page.show.boxes)
        )
        name, run = "study/made", Study(exercise=exercise)
    else:
        return None
    return saving.write_link(Work().receiving(name, run), "lessons")


def _plain(page: Page) -> str:
    lines = (token.children for token in _MARKDOWN.parse(page.text) if token.children)
    return "\n".join("".join(" " if t.type.endswith("break") else t.content for t in line) for line in lines)


def site(files: Sequence[File], title: str, app: str = "") -> dict[str, bytes]:
    _check_address(app)
    pages: dict[str, bytes] = {}
    items = []
    for file in files:
        name = f"{PurePosixPath(file.name).stem}.html"
        while name.casefold() in map(str.casefold, (INDEX, *pages)):
            name = f"lesson-{name}"
        lesson = lessons.lesson_in(file)
        with located(f"{file.name}: "):
            pages[name] = lesson_page(file, app, in_site=True)
        items.append(f'<a href="{quote(name)}">{escape(lesson.title)}</a>')
    return {INDEX: webpage.page(title, f"<h1>{escape(title)}</h1><nav>{''.join(items)}</nav>"), **pages}
