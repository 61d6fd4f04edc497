"""Show the Binder and repository buttons only when there is a repository to point them at."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

# GitLab nests groups to any depth, and starts a repository's own pages with "/-/".
REPOSITORY_PATHS = {"github.com": r"[^/]+/[^/]+", "gitlab.com": r"[^/]+(/(?!-/)[^/]+)+"}


def public_address(remote: str) -> str | None:
    """The web address of a git remote on a public host, without any user name or token."""
    parts = urlsplit(re.sub(r"^([^/:]+):(?!//)", r"ssh://\1/", remote))
    path = parts.path.strip("/").removesuffix(".git")
    if parts.hostname in REPOSITORY_PATHS and re.fullmatch(REPOSITORY_PATHS[parts.hostname], path):
        return f"https://{parts.hostname}/{path}"
    return None


def binder_path(address: str, branch: str) -> str:
    """How Binder names a branch of the repository at a `public_address`."""
    host, path = address.removeprefix("https://").split("/", 1)
    repository = f"gh/{path}" if host == "github.com" else f"gl/{quote(path, safe='')}"
    return f"{repository}/{quote(branch, safe='')}"


def origin(root: Path) -> str:
    if not (root / ".git").exists() or not shutil.which("git"):
        return ""
    command = ["git", "config", "--get", "remote.origin.url"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()


def repository(root: Path, configured: str | None) -> str | None:
    """The public address from _config.yml, or else BOOK_REPOSITORY, or else the remote."""
    setting = configured or os.environ.get("BOOK_REPOSITORY")
    address = public_address(setting or origin(root))
    if setting and not address:
        raise ConfigError("The repository must be an address such as https://github.com/you/book")
    return address


def configure(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    if address := repository(app.srcdir, options["repository_url"]):
        options.update(
            repository_url=address,
            repository_provider=urlsplit(address).netloc.removesuffix(".com"),
            use_repository_button=True,
        )
    else:
        options["launch_buttons"] = {}


def aim_binder(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: object) -> None:
    """Rewrite the theme's link, which takes a GitLab group with subgroups for part of the host."""
    options = app.config.html_theme_options
    for group in context["header_buttons"]:
        for button in group.get("buttons", []):
            if button["text"] == "Binder":
                hub = options["launch_buttons"]["binderhub_url"].rstrip("/")
                path = binder_path(options["repository_url"], options["repository_branch"])
                button["url"] = f"{hub}/v2/{path}?{urlsplit(button['url']).query}"


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("html-page-context", aim_binder, priority=600)  # After the theme adds its buttons.
