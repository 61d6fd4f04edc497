title: Regularization, Checked
project: Regularization, Checked
author: ""
copyright: ""

only_build_toc_files: true
exclude_patterns: [".*", "*.egg-info", build, lib, tests, "book/_*"]

# Every notebook is executed, by book/_tools/outputs.py. Jupyter Book's own execution is off
# because it runs one notebook at a time and keeps old outputs when lib/ changes.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

# Launch buttons need a public repository. Leave `url` empty to use the BOOK_REPOSITORY
# environment variable, or else the git remote `origin` if that is on GitHub or GitLab.
repository:
  url: ""
  branch: HEAD  # the repository's default branch, whatever its name

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: https://mybinder.org

html:
  use_multitoc_numbering: false
  extra_footer: Text and figures under CC BY 4.0, code under the MIT licence.

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    book._sphinx: .
  recursive_update: true
  config:
    # Jupyter Book's list, without Thebe (it loads from another host) and what no page uses.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_exercise
      - sphinx_external_toc
      - book._sphinx
    language: en
    # Copy an example without its prompts and its output.
    copybutton_exclude: .linenos, .gp, .go
    exercise_style: solution_follow_exercise
    math_numfig: false
    myst_heading_anchors: 3
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_ipywidgets_js: {}
    nb_render_text_lexer: none
    html_static_path: [book/_static]
    html_favicon: book/_static/favicon.svg
    html_css_files: [book.css, maths.css, scrolling.css, figures.css]
    templates_path: [book/_templates]
    html_sidebars:
      "**": [navbar-logo.html, search-button-field.html, sbt-sidebar-nav.html, index-link.html, progress.html]
    html_context:
      default_mode: light  # With scripts off. With them, book/_templates/static follows the system.
    html_theme_options:
      navbar_persistent: []
      footer_content_items: [extra-footer.html]
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
      search_bar_text: Search this book
      toc_title: On this page
      use_fullscreen_button: false
