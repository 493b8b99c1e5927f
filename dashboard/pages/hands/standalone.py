"""A hand as one HTML file that holds the whole player, and asks for nothing."""

import json
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from html import escape

from dashboard.asset_files import asset_text
from replay.frames.document import equity_json
from service.hand_view import HandView, in_blinds

_STYLES = [
    "shared/base.css",
    "shared/table/cards.css",
    "shared/table/table.css",
    "hands/heading.css",
    "hands/menus.css",
    "hands/player.css",
]
_START = "hands/standalone.mjs"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const) (\w+))", re.MULTILINE)

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Cardspeak</title>
<style>
body {{ font-family: system-ui, "Segoe UI", Roboto, Arial, sans-serif; line-height: 1.5; }}
{styles}</style>
</head>
<body>
<main class="main">
{heading}
<div id="replayer"><noscript>This replay needs JavaScript.</noscript></div>
</main>
<script type="application/json" id="hand">{document}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def offline_html(view: HandView, step: int | None = None) -> bytes:
    """The replay opens at `step`, or else on the deal."""
    hand = view.hand
    document = {"replay": view.replay, "blinds": in_blinds(hand), "equities": equity_json(hand), "step": step}
    script = f'const modules = {{}};\n{_joined(_START, set())}modules["{_START}"].start();'
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return _PAGE.format(
        policy=f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        title=escape(view.title),
        styles=asset_text(*_STYLES),
        heading=_heading(view),
        # With no "<", no name can close the script element or open a comment in it.
        document=json.dumps(document, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    ).encode("utf-8", "replace")


def _joined(name: str, done: set[str]) -> str:
    """A module after those that it imports, each in a scope of its own: a file cannot import others."""
    if name in done:
        return ""
    done.add(name)
    code = asset_text(name)

    def resolved(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))

    before = "".join(_joined(resolved(needed), done) for _, needed in _IMPORT.findall(code))
    exported = ", ".join(_EXPORT.findall(code))
    body = _EXPORT.sub(
        "", _IMPORT.sub(lambda found: f'const {found[1]} = modules["{resolved(found[2])}"];', code)
    )
    return f'{before}modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'


def _heading(view: HandView) -> str:
    verdict = view.replay["verdict"]
    sample = '<span class="badge sample">Simulated</span>' if view.is_sample else ""
    facts = "".join(
        f"<div><dt>{name}</dt><dd>{escape(value)}</dd></div>" for name, value in view.facts.items()
    )
    return (
        f'<div class="hand-heading"><div><h1>{escape(view.title)}</h1>'
        f'<span class="hand-stakes">{escape(view.stakes)}</span>'
        f'<span class="badge {verdict}">{verdict.title()}</span>{sample}</div>'
        f'<dl class="hand-facts">{facts}</dl></div>'
    )
