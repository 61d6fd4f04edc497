"""`lib` and its data install without the checkout, and the set-up refuses the wrong Python."""

import os
import shutil
import subprocess
import sys

import pytest

from book._tools import install, oldest
from tests.toolchain.miniature import ROOT

USE = """
import importlib, pkgutil, lib
from lib import data, linear
for module in pkgutil.walk_packages(lib.__path__, "lib."):
    importlib.import_module(module.name)
houses = data.ames()
print(lib.__file__)
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def pip(command, *arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
    run(sys.executable, "-m", "pip", command, *offline, *arguments)


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(ROOT / "lib", project / "lib")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    return project


def wheel(project):
    pip("wheel", "--wheel-dir", project / "dist", project)
    return next(project.glob("dist/*.whl"))


def git_url(project):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    run(*git, "init", "--quiet", cwd=project)
    run(*git, "add", ".", cwd=project)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message=lib", cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_lib_installs_whole_and_works_outside_the_checkout(package, project, tmp_path):
    target = tmp_path / "installed"
    pip("install", "--target", target, package(project))
    assert files(target / "lib") == files(project / "lib")
    environment = {**os.environ, "PYTHONPATH": str(target)}
    printed = run(sys.executable, "-c", USE, cwd=tmp_path, env=environment)
    assert printed.strip() == str(target / "lib" / "__init__.py")

    rows = [f"{k % 7},{k % 7 + k % 2}" for k in range(20)]
    (tmp_path / "a.csv").write_text("\n".join(["x,y", *rows]), encoding="utf-8")
    command = [target / "bin" / "regularize", "a.csv", "--target", "y", "--predict", "a.csv"]
    assert "beats the baseline" in run(*command, cwd=tmp_path, env=environment)
    assert sorted(os.listdir(tmp_path / "a-results")) == ["predictions.csv", "report.html"]


@pytest.mark.parametrize("version", [(3, 10, 12), (3, 15, 0)])
def test_an_unsupported_python_is_refused_before_anything_is_made(version, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 to 3\.14"):
        patch.setattr(install, "ROOT", tmp_path)
        patch.setattr(sys, "version_info", version)
        install.main()
    assert list(tmp_path.iterdir()) == []


def test_the_oldest_versions_replace_the_pins_of_libs_dependencies_only():
    pins = ["-e .", "numpy==2.4.6", "numpydoc==1.9 ; os_name == 'nt'"]
    assert oldest.lowered(pins, ["numpy>=2.0"]) == [pins[0], pins[2], "numpy==2.0"]
