"""How a page is declared. Its route, heading, filter bar and place in the navigation follow from that."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from dash import Dash

from dashboard.address import Query
from warehouse.db.database import Database


@dataclass(frozen=True)
class Section:
    """An entry in the header. It opens on its first page, and has a tab for each if there are several."""

    name: str
    icon: str  # one of assets/icons
    about_me: bool = False  # so its entry carries no player along, though its tabs do


MY_GAME_SECTION = Section("My game", "player", about_me=True)
STATISTICS_SECTION = Section("Statistics", "chart")
HANDS_SECTION = Section("Hands", "cards")
FAIR_PLAY_SECTION = Section("Fair play", "scales")
HOME_GAME_SECTION = Section("Home game", "cross")
UPLOAD_SECTION = Section("Upload", "upload")


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    subtitle: str
    section: Section
    layout: Callable[[Database, Query], Any]  # draws what is under the heading; may raise BadAddress
    _: KW_ONLY
    tab: str = ""  # its name in the navigation, if that is not the title
    filtered: bool = False  # it has the filter bar, and links to it carry the filters along
    by_verdict: bool = False  # its filter bar also offers the verdict
    by_variant: bool = True  # its filter bar offers the variant
    own_filters: tuple[str, ...] = ()  # parameters that the page itself shows, so that they get no chip
    timed: bool = False  # it shows times, so its heading names their zone, as a filtered page's does
    remembers: tuple[str, ...] = ()  # parameters whose last choice the browser keeps, as their defaults
    shows_saved_spots: Callable[[Query], bool] = lambda query: False  # so it needs the decisions worked out
    for_writers: bool = False  # the navigation hides it from the read-only password
    callbacks: Callable[[Dash, Database], None] | None = None  # registers them, once, as the app is built
