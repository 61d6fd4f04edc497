import inspect

import pandas as pd

from lib import penalties
from lib.notebook import progress, source, table


def test_source_shows_the_real_code(published):
    source(penalties.soft_threshold)
    lines = inspect.getsource(penalties.soft_threshold).splitlines()
    shown = published[0]["text/markdown"].splitlines()
    assert (shown[1], shown[-2]) == (lines[0], lines[-1])


class Documented:
    """A class whose first paragraph
    takes two lines.

    More about λ.
    """

    def long(self):
        r"""Keep ‖w‖ \ small.

        Examples
        --------
        >>> 1
        1

        And more.
        """

        return """not a docstring

        and so whole"""

    def quoted(self):
        """Say "yes"

        Or no.
        """

    def short(self):
        """One line."""


def test_source_shows_the_first_paragraph_of_each_docstring(published):
    source(Documented)
    code = published[0]["text/markdown"].strip("`").removeprefix("python")
    names = {}
    exec(code, names)
    shown = names["Documented"]
    assert inspect.getdoc(shown) == "A class whose first paragraph\ntakes two lines."
    assert shown.long.__doc__ == "Keep ‖w‖ \\ small."
    assert shown.quoted.__doc__.strip() == 'Say "yes"'
    assert shown.short.__doc__ == "One line."
    assert shown().long() == Documented().long()


def test_a_file_cannot_close_its_own_code_block(published, tmp_path):
    (tmp_path / "recipe.R").write_text("# ```\nx <- 1\n", encoding="utf-8")
    source(tmp_path / "recipe.R")
    assert published[0]["text/markdown"] == "`````r\n# ```\nx <- 1\n`````"


def test_table_formats_each_column_and_drops_the_sign_of_zero(published):
    rows = {"k": [1, 2], "a": [-1e-17, -2.345], "b": [1234.5, None]}
    table(rows, {"a": ".1f", "b": ",.0f"})
    assert published[0]["text/plain"].split() == ["k", "a", "b", "1", "0.0", "1,234", "2", "−2.3"]


def test_table_text_stays_text(published):
    table(pd.DataFrame({"<i>é $a$": [1.0]}, index=["x<y"]))
    markup = published[0]["text/html"]
    assert "&lt;i&gt;é <span>$</span>a<span>$</span>" in markup
    assert "x&lt;y" in markup


def test_progress_is_silent_without_a_kernel(published, capsys):
    assert list(progress(range(3))) == [0, 1, 2]
    assert published == []
    assert capsys.readouterr() == ("", "")
