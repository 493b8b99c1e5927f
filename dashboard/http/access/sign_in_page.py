"""The page that a stranger sees. It holds its own styles, since the assets are behind the login."""

from base64 import b64encode
from functools import cache
from html import escape

from dashboard.asset_files import ASSETS, asset_text

_SCHEME = """{
  let scheme = null;
  try { scheme = localStorage.getItem("mantine-color-scheme-value"); } catch {}
  if (scheme !== "light" && scheme !== "dark")
    scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.mantineColorScheme = scheme;
}"""

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>Sign in · Cardspeak</title>
<link rel="icon" type="image/svg+xml" href="{logo}">
<script>{scheme}</script>
<style>{styles}</style>
</head>
<body class="sign-in">
<main>
<div class="brand"><img src="{logo}" alt="">Cardspeak</div>
<form class="panel" method="post" action="/sign-in">
<h1>Sign in</h1>
<p class="muted">Enter the password from your host.</p>
<input type="hidden" name="next" value="{onward}">
<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="current-password" required autofocus
  aria-describedby="problem" aria-invalid="{invalid}">
<p id="problem" role="alert">{problem}</p>
<button class="button primary">Sign in</button>
</form>
<p class="muted">Are you the host? <code>cardspeak password</code> sets a new one.</p>
</main>
</body>
</html>"""


def sign_in_page(onward: str, problem: str = "") -> str:
    invalid = "true" if problem else "false"
    return _PAGE.format(onward=escape(onward), problem=escape(problem), invalid=invalid, **_fixed_parts())


@cache
def _fixed_parts() -> dict[str, str]:
    styles = asset_text("shared/base.css", "shell/access.css")
    logo = b64encode((ASSETS / "favicon.svg").read_bytes()).decode()
    return {"styles": styles, "logo": f"data:image/svg+xml;base64,{logo}", "scheme": _SCHEME}
