"""The words that Sphinx, its theme and its extensions put on our pages.

Their own Chinese has gaps and mixes regions, so the catalogue `site` holds these too.
"""

TEXTS = {
    "theme, moving about": [
        "Skip to main content",
        "Back to top",
        "Search",
        "Index",
        "Symbols",
        "previous",
        "previous page",
        "next",
        "next page",
        "Link to this heading",
        "Link to this equation",
    ],
    "theme, for screen readers: a list of links, a fold, an unused banner": [
        "Main",
        "Page",
        "Toggle hidden content",
        "Version warning",
    ],
    "theme, the header's buttons": [
        "Toggle primary sidebar",
        "Toggle secondary sidebar",
        "Color mode",
        "Light",
        "Dark",
        "System Settings",
        "Download this page",
        "Download source file",
        "Print to PDF",
        "Source repository",
        "Launch interactive content",
    ],
    "theme, before and after “Binder”": ["Launch on", "logo"],
    "theme, a box's title": ["Exercise", "Note", "Warning"],
}
