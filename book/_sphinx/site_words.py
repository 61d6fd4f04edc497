"""In the Chinese edition, take the words of the settings, the parts and the theme from `site`."""

import json
import re
from gettext import NullTranslations
from typing import Any

from jinja2.ext import Extension
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.config import Config

from book._sphinx.translation import is_chinese
from book._translation import theme
from book._translation.site_words import SETTINGS, THEME_OPTIONS
from book._translation.words import _

# The gettext domains of Sphinx, sphinx-book-theme and sphinx-exercise.
DOMAINS = ["sphinx", "booktheme", "exercise"]
THEME_TEXTS = {text for texts in theme.TEXTS.values() for text in texts}
LABEL = re.compile(r'\b(aria-label|title)="([A-Z][a-z ]+)"')


class OursFirst(NullTranslations):
    def gettext(self, message: str) -> str:
        return _(message) if message in THEME_TEXTS else super().gettext(message)


class FixedLabels(Extension):
    """Some labels in the theme's templates are not marked for translation."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return LABEL.sub("\\1=\"{{ _('\\2') }}\"", source)


def take_over_gettext(app: Sphinx, config: Config) -> None:
    if is_chinese(app):
        for domain in DOMAINS:
            ours = OursFirst()
            ours.add_fallback(locale.get_translator(domain))
            locale.translators["general", domain] = ours


def translate_settings(app: Sphinx, config: Config) -> None:
    for name in SETTINGS:
        config[name] = _(config[name])
    for name in THEME_OPTIONS:
        config.html_theme_options[name] = _(config.html_theme_options[name])
    for page in config.external_site_map.values():
        for part in page.subtrees:
            part.caption = part.caption and _(part.caption)


def translate_templates(app: Sphinx) -> None:
    if is_chinese(app):
        app.builder.templates.environment.globals["_"] = _
        app.builder.templates.environment.add_extension(FixedLabels)


def translate_folds(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """MyST-NB writes this label itself."""
    if "body" in context:
        opening, label = '<summary aria-label="{}">'.format, "Toggle hidden content"
        context["body"] = context["body"].replace(opening(label), opening(_(label)))


def translate_copy_button(app: Sphinx, error: Exception | None) -> None:
    """sphinx-copybutton keeps its words in its script."""
    if is_chinese(app) and not error:
        words = {
            "copy": _("Copy"),
            "copy_to_clipboard": _("Copy to clipboard"),
            "copy_success": _("Copied!"),
            "copy_failure": _("Failed to copy"),
        }
        path = app.outdir / "_static" / "copybutton.js"
        script = path.read_text(encoding="utf-8")
        script = re.sub(r"(?<='zh-CN': )\{[^}]*\}", lambda theirs: json.dumps(words), script)
        path.write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", take_over_gettext, priority=110)
    app.connect("config-inited", translate_settings, priority=910)  # After _toc.yml is read.
    app.connect("builder-inited", translate_templates)
    app.connect("html-page-context", translate_folds)
    app.connect("build-finished", translate_copy_button)
