"""A multiple-choice question, for the site and for Jupyter."""

import inspect
import re
from dataclasses import asdict, dataclass

import ipywidgets

from lib.notebook.output import on_static_site, publish, publish_widget

QUESTION = "application/vnd.regularization-checked.question+json"
LETTERS = "ABCDE"


@dataclass(frozen=True)
class Option:
    """An answer for `ask` to offer: its `text`, `why` it is right or wrong, and which it is."""

    text: str
    why: str
    right: bool = False


def ask(name: str, question: str, *options: Option) -> None:
    """Put a question to the reader, with a button that checks the answer and explains it.

    Parameters
    ----------
    name
        Lower-case letters, digits and hyphens. The site saves a reader's answer under it.
    question
        Markdown, with maths between dollar signs, like the texts of the options.
    *options
        Three to five, of which one is right. They are lettered in this order.

    Examples
    --------
    >>> from lib.notebook import Option, ask
    >>> ask(
    ...     "ridge-in-the-limit",
    ...     "What does ridge predict as λ grows without limit?",
    ...     Option("Zero", "The intercept is not penalized."),
    ...     Option("The mean of y", "Only the intercept is left.", right=True),
    ...     Option("The median of y", "That minimizes the absolute error."),
    ... )
    What does ridge predict as λ grows without limit?
    A. Zero
    B. The mean of y
    C. The median of y
    """
    _validate(name, question, options)
    question = inspect.cleandoc(question)
    options = tuple(
        Option(inspect.cleandoc(option.text), inspect.cleandoc(option.why), option.right)
        for option in options
    )
    if on_static_site():
        record = {"name": name, "question": question, "options": list(map(asdict, options))}
        publish({QUESTION: record})
        return
    lettered = list(zip(LETTERS, options, strict=False))
    plain = "\n".join([question, *(f"{letter}. {option.text}" for letter, option in lettered)])
    rows = (f"**{letter}.** {option.text}" for letter, option in lettered)
    publish({"text/markdown": "\n\n".join(["**Question**", question, *rows]), "text/plain": plain})
    publish_widget(
        _answer_form(dict(lettered)),
        stand_in="<em>Run the first cell and then this one again to answer.</em>",
        stored={"text/markdown": "*Run the cell to answer.*"},
    )


def _validate(name: str, question: str, options: tuple[Option, ...]) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise ValueError(f"name must be lower-case letters, digits and hyphens, not {name!r}")
    if not all(isinstance(option, Option) for option in options):
        raise ValueError("give each option as Option(text, why), one after the other")
    if not 3 <= len(options) <= len(LETTERS):
        raise ValueError(f"a question takes three to five options, not {len(options)}")
    if (count := sum(bool(option.right) for option in options)) != 1:
        raise ValueError(f"exactly one option must have right=True, not {count}")
    texts = [question, *(text for option in options for text in (option.text, option.why))]
    if not all(isinstance(text, str) and text.strip() for text in texts):
        raise ValueError("the question, each option and each explanation must have a text")
    if any(re.search(r"[\a\b\f\r\t\v]", text) for text in texts):
        raise ValueError(r'a backslash was read as an escape, as in "\beta": write r"\beta"')


def _answer_form(options: dict[str, Option]) -> ipywidgets.VBox:
    # A radio button's label cannot hold maths, so the options are shown above, by letter.
    choice = ipywidgets.RadioButtons(options=list(options), value=None, orientation="horizontal")
    button = ipywidgets.Button(description="Check")
    reply = ipywidgets.Output()

    def say(*paragraphs: str) -> None:
        data = {"text/markdown": "\n\n".join(paragraphs)}
        reply.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    def explain(_button: object) -> None:
        if choice.value is None:
            say("Choose an answer first.")
        elif (chosen := options[choice.value]).right:
            others = (f"**Why not {k}.** {o.why}" for k, o in options.items() if not o.right)
            say(f"**✓ Right.** {chosen.why}", *others)
        else:
            say(f"**✗ Not quite.** {chosen.why}")

    button.on_click(explain)
    choice.observe(lambda _change: setattr(reply, "outputs", ()), "value")
    return ipywidgets.VBox([choice, button, reply])
