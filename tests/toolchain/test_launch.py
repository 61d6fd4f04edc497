"""Where the Binder button leads, and how the session there starts."""

import shutil
import subprocess

import pytest

from book._sphinx.launch import binder_path, public_address
from book._tools.execution import ONE_THREAD
from tests.toolchain.miniature import ROOT


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:owner/name.git", "https://github.com/owner/name"),
        ("ssh://git@gitlab.com/owner/name.git", "https://gitlab.com/owner/name"),
        ("git@gitlab.com:group/course/name.git", "https://gitlab.com/group/course/name"),
        ("https://user:token@github.com/owner/name/", "https://github.com/owner/name"),
        ("https://github.com/owner/name/tree/main", None),
        ("https://gitlab.com/owner/name/-/tree/main", None),
        ("https://github.com/owner", None),
        ("https://git.example.com/owner/name", None),
        ("/srv/git/name.git", None),
        ("C:/books/name", None),
        ("", None),
    ],
)
def test_only_a_public_repository_gives_an_address(remote, address):
    assert public_address(remote) == address


@pytest.mark.parametrize(
    ("address", "branch", "path"),
    [
        ("https://github.com/owner/name", "HEAD", "gh/owner/name/HEAD"),
        ("https://gitlab.com/owner/name", "trunk", "gl/owner%2Fname/trunk"),
        ("https://gitlab.com/a/b/c/name", "term/spring", "gl/a%2Fb%2Fc%2Fname/term%2Fspring"),
    ],
)
def test_binder_is_given_the_whole_repository_and_the_branch(address, branch, path):
    assert binder_path(address, branch) == path


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_binder_session_starts_with_one_thread():
    printed = subprocess.check_output([ROOT / ".binder/start", shutil.which("env")], env={})
    assert {f"{name}=1" for name in ONE_THREAD} <= set(printed.decode().split())
