"""Fetching Python for the browser, building without it, and serving the site."""

import base64
import hashlib
import re
import subprocess
import sys
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup

from book._tools.runtime import Archive, Unavailable
from tests.toolchain.miniature import Miniature, code, text

DIGEST = "sha256-" + base64.b64encode(hashlib.sha256(b"pinned").digest()).decode()


def archive(script):
    return Archive("file", DIGEST, [sys.executable, "-c", script])


def test_an_archive_is_fetched_once_and_again_if_it_is_damaged(tmp_path):
    working, failing = archive("open('file', 'w').write('pinned')"), archive("exit('no network')")
    kept = working.fetch(tmp_path)
    assert failing.fetch(tmp_path) == kept
    kept.write_text("pin")
    with pytest.raises(Unavailable, match="no network"):
        failing.fetch(tmp_path)
    assert working.fetch(tmp_path).read_text() == "pinned"


def test_a_file_that_another_build_fetched_meanwhile_is_left_in_place(tmp_path):
    script = "for name in ('file', '../file'): open(name, 'w').write('pinned')\n"
    kept = archive(script + "import os; os.link('../file', '../theirs')").fetch(tmp_path)
    assert kept.samefile(tmp_path / "theirs")


def test_a_file_that_is_not_the_pinned_one_is_refused(tmp_path):
    with pytest.raises(Unavailable, match="not the pinned file"):
        archive("open('file', 'w').write('other')").fetch(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def book(tmp_path):
    book = Miniature(tmp_path)
    book.write("_toc.yml", "format: jb-book\nroot: book/01-a\n")
    starter = 'def mine(v, t):\n    """Is v < t? </textarea>"""\n\n\ngrade("soft_threshold", mine)'
    book.write_notebook("01-a", text("# 1. A"), code("grade = lambda *_: None"), code(starter))
    return book


def test_without_npm_the_site_is_built_except_under_ci(book):
    assert "npm is not installed" in book.run("book", succeeds=False, PATH="", CI="true")
    assert "code boxes will not run" in book.run("book", PATH="", CI="")
    page = BeautifulSoup(book.read("_build/html/book/01-a.html"), "html.parser")
    assert '"hasPython":false' in page.select_one("script#course").text
    assert page.select_one(".code-box textarea").text.endswith('</textarea>"""\n    ')


def test_serve_prints_an_address_on_this_computer_and_keeps_to_its_port(book):
    assert "make book" in book.run("serve", succeeds=False)
    book.write("_build/html/index.html", "front page")
    command = [sys.executable, "-m", "book._tools", "serve", "0"]
    with subprocess.Popen(command, cwd=book.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            with urlopen(address[0]) as reply:
                assert reply.read() == b"front page"
            assert "make serve PORT=" in book.run("serve", address[1], succeeds=False)
        finally:
            server.terminate()
