"""What surrounds every page: the document, the theme and the navigation."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import dcc, html

from dashboard.address import SHARED
from dashboard.http.access.rights import may_write
from dashboard.http.access.view import account
from dashboard.pages.page import Section
from dashboard.routing import PAGES
from dashboard.ui.widgets import aria_label, icon

FONT = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'

FELT = "#e7f7f1 #d0eee2 #a3dcc6 #72c9a8 #4ab98f #2aa87c #15906a #0b7a59 #086549 #05503a"
NIGHT = "#e6ebe9 #b9c3c0 #96a29e #6b7874 #333e3b #28322f #1a2220 #141b19 #0f1513 #0a0f0d"

THEME = {
    "primaryColor": "felt",
    "primaryShade": {"light": 7, "dark": 7},
    "colors": {"felt": FELT.split(), "dark": NIGHT.split()},
    "fontFamily": FONT,
    "headings": {"fontFamily": FONT, "fontWeight": "650"},
    "defaultRadius": "md",
    "cursorType": "pointer",
}

# The script sets the colour scheme before the first paint, so that a dark page never flashes white.
# It also gives viewer.py the browser's time zone, before the first page is asked for.
INDEX = """<!DOCTYPE html>
<html lang="en">
<head>
{%metas%}
<title>{%title%}</title>
<link rel="icon" type="image/svg+xml" href="/assets/favicon.svg">
<script>
{
  let scheme = null;
  try { scheme = localStorage.getItem("mantine-color-scheme-value"); } catch {}
  if (scheme !== "light" && scheme !== "dark")
    scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.mantineColorScheme = scheme;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  document.cookie = `cardspeak-zone=${zone}; path=/; samesite=lax`;
}
</script>
{%css%}
</head>
<body>
{%app_entry%}
<footer>{%config%}{%scripts%}{%renderer%}</footer>
</body>
</html>"""


def layout() -> Any:
    """The frame that routing.py draws pages into. It depends on who asks, so it is made for each request."""
    offered = navigation()
    sections = [
        {"name": each.name, "pages": list(tabs), "aboutMe": each.about_me} for each, tabs in offered.items()
    ]
    site_map = {
        "sections": sections,
        "titles": {path: page.title for path, page in PAGES.items()},
        "filtered": [path for path, page in PAGES.items() if page.filtered],
        "shared": SHARED,
    }
    return dmc.MantineProvider(
        [
            dcc.Location(id="url", refresh=False),
            dcc.Store(id="site-map", data=site_map),
            dcc.Store(id="set-by-filter-bar"),
            dcc.Store(id="remembered", storage_type="local"),
            html.A("Skip to the page", href="#main", className="skip-link"),
            _header(offered),
            *[_tabs(section.name, tabs) for section, tabs in offered.items() if len(tabs) > 1],
            html.Main(
                [html.Div(id="page-top"), html.Div(id="filter-chips"), html.Div(id="page")],
                id="main",
                className="main",
                tabIndex=-1,
            ),
        ],
        theme=THEME,
        defaultColorScheme="auto",
    )


def navigation() -> dict[Section, dict[str, str]]:
    """The sections that this user is offered, each with its pages' addresses and names."""
    sections: dict[Section, dict[str, str]] = {}
    for page in PAGES.values():
        if may_write() or not page.for_writers:
            sections.setdefault(page.section, {})[page.path] = page.tab or page.title
    return sections


def _header(offered: dict[Section, dict[str, str]]) -> Any:
    brand = dcc.Link([html.Img(src="/assets/favicon.svg", alt=""), "Cardspeak"], href="/", className="brand")
    links = [
        dcc.Link(
            [icon(each.icon), each.name], href=next(iter(tabs)), id={"nav": each.name}, className="nav-link"
        )
        for each, tabs in offered.items()
    ]
    toggle = dmc.ColorSchemeToggle(
        lightIcon=icon("sun"),
        darkIcon=icon("moon"),
        id="color-scheme",
        variant="default",
        size="lg",
        **{"aria-label": "Switch between light and dark"},
    )
    parts = [brand, _nav("Sections", links, "nav"), _news(), account(), toggle]
    return html.Header(html.Div(parts), className="header")


def _news() -> Any:
    """assets/shell/news.mjs fills these in. They are in the header, so that nothing moves or is covered."""
    refresh = html.Button(id="new-hands", className="new-hands", hidden=True)
    watching = html.Details(id="watching", className="watching", hidden=True)
    return html.Div([html.Div(refresh, role="status"), watching], className="news")


def _tabs(section: str, pages: dict[str, str]) -> Any:
    links = [
        dcc.Link(label, href=path, id={"nav": path}, className="nav-link") for path, label in pages.items()
    ]
    return _nav(section, html.Div(links), "subnav")


def _nav(label: str, links: Any, style: str) -> Any:
    return html.Nav(links, className=style, **aria_label(label))
