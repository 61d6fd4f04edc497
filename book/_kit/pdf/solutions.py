"""Move a chapter's answers and solutions to the back, and leave a link to each."""

import html

from bs4 import Tag

from book._kit.pdf.markup import element, page_link, see_page


def take_solutions(chapter: Tag) -> Tag | None:
    """The chapter's section at the back of the book, if it sets any task."""
    taken = [_take_answer(question) for question in chapter.select(".question")]
    taken += [_take_solution(solution) for solution in chapter.select(".solution")]
    if not taken:
        return None
    for entry in taken:
        _locate_equations(entry)
    title = html.escape(chapter.h1.get_text())
    section = element(f'<section><h2 id="solutions.{chapter["id"]}">{title}</h2></section>')
    section.extend(taken)
    return section


def _take_answer(question: Tag) -> Tag:
    legend = question.select_one(".legend")
    right = question.select_one(".right b").get_text().rstrip(".")
    answer = _linked_entry(question, legend, f"Answer to {legend.get_text().lower()}", "Answer")
    answer.select_one(".entry-title b").append(f": {right}")
    # The right option comes first, so that the reasons against the others can lean on it.
    for option in [*question.select(".option.right"), *question.select(".option.wrong")]:
        reason = option.select_one(".explanation").extract()
        reason.strong.extract()
        verdict = "Why" if "right" in option["class"] else "Why not"
        letter = option.b.get_text().rstrip(".")
        reason.p.insert(0, element(f"<b>{verdict} {letter}. </b>"))
        answer.append(reason)
    answer.extend(question.select(".outcome"))
    return answer


def _take_solution(solution: Tag) -> Tag:
    exercise = solution.find_previous(class_="exercise")
    title = exercise.select_one(".admonition-title")
    name = " ".join(title.get_text().split()).replace("Exercise", "Solution to exercise", 1)
    entry = _linked_entry(exercise, title, name, "Solution")
    entry.extend(list(solution.extract().select_one(".fold-body").children))
    return entry


def _locate_equations(entry: Tag) -> None:
    """Each chapter numbers its equations from 1, so an entry's first mention gives the page."""
    first = {link["href"]: link for link in reversed(entry.select('a[href*=".equation-"]'))}
    for address, link in first.items():
        if not link.select(".see"):
            link.append(see_page(address.removeprefix("#")))


def _linked_entry(task: Tag, task_title: Tag, name: str, kind: str) -> Tag:
    """An empty entry for the back. It and the task each name the other's page."""
    anchor = f"{task['id']}.{kind.lower()}"
    task_title["id"] = task.attrs.pop("id")
    task_title.append(element(page_link(kind, anchor)))
    back = page_link("Set", task_title["id"])
    title = f'<p class="entry-title" id="{anchor}"><b>{html.escape(name)}</b>{back}</p>'
    return element(f'<div class="{kind.lower()}">{title}</div>')
