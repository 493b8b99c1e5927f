// What surrounds every page: navigation, the colour scheme, the filter bar and the header's news.

window.cardspeak ??= {};
window.dash_clientside ??= {};

import("../shared/export.mjs");
{
  const news = import("./news.mjs");
  window.dash_clientside.news = { caughtUp: () => news.then(({ caughtUp }) => caughtUp()) };
}

// When a session ends, a reload leads to the sign-in page. `fetch` itself is patched, to catch Dash's requests too.
{
  const plainFetch = window.fetch;
  window.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (response.status === 401) location.reload();
    return response;
  };
}

// Goes to an address inside the app without loading the document again.
window.cardspeak.go = (address) => {
  history.pushState({}, "", address);
  window.dispatchEvent(new CustomEvent("_dashprivate_pushstate"));
};

// The skip link, and a link to a form on the same page, move the focus without changing the address.
document.addEventListener("click", (event) => {
  if (!event.target.matches?.(".skip-link, .jump")) return;
  event.preventDefault();
  const to = document.querySelector(event.target.hash);
  if (event.target.matches(".jump")) to.scrollIntoView();
  to.focus({ preventScroll: true });
});

// AG Grid reads its own attribute, not Mantine's.
{
  const root = document.documentElement;
  const follow = () => (root.dataset.agThemeMode = root.dataset.mantineColorScheme);
  new MutationObserver(follow).observe(root, { attributeFilter: ["data-mantine-color-scheme"] });
  follow();
}

{
  const PARTS = {
    variant: ["game", "limit", "rules"],
    stakes: ["currency", "big_blind"],
    entry: ["currency", "buy_in"],
  };
  const setParameter = (parameters, name, value) => {
    if (name in PARTS) {
      const parts = new URLSearchParams(value ?? "");
      for (const part of PARTS[name]) setParameter(parameters, part, parts.get(part));
    } else if (value === true) parameters.set(name, "1");
    else if (Array.isArray(value)) setParameter(parameters, name, value.join(","));
    else if (typeof value === "string" && value.trim()) parameters.set(name, value);
    else parameters.delete(name);
    if (name === "player") parameters.delete("player_id");
  };
  let carried = [];
  let setByBar = null;

  window.dash_clientside.cardspeak = {
    applyFilters() {
      const { triggered, inputs_list } = window.dash_clientside.callback_context;
      // A bar that has just been drawn reports all of its controls, or none; a user changes one.
      if (triggered.length !== 1 || inputs_list.flat().length < 2) return;
      const [id] = triggered[0].prop_id.match(/^\{.*\}/) ?? [];
      if (!id) return;
      const parameters = new URLSearchParams(location.search);
      const before = parameters.toString();
      setParameter(parameters, Object.values(JSON.parse(id))[0], triggered[0].value);
      if (parameters.toString() === before) return;
      for (const place of ["page", "at"]) parameters.delete(place);
      setByBar = location.pathname + (parameters.size ? `?${parameters}` : "");
      window.dash_clientside.set_props("set-by-filter-bar", { data: setByBar });
      window.cardspeak.go(setByBar);
    },

    // Marks the current page in the navigation, and has its links carry the filters along.
    followAddress(path, search, { sections, titles, filtered, shared }) {
      if (setByBar !== null && setByBar !== path + search) {
        setByBar = null;
        window.dash_clientside.set_props("set-by-filter-bar", { data: null });
      }
      const page = `/${(path ?? "/").split("/")[1]}`;
      const parameters = [...new URLSearchParams(search)];
      const isReplayer = /^\/hands\/./.test(path);
      if (page === "/upload") carried = [];
      else if (filtered.includes(page) && !isReplayer) carried = parameters.filter(([name]) => shared.includes(name));

      // Another player's page is no part of "My game": it is one of Players.
      const isAnother = parameters.some(
        ([name, value]) => name === "player_id" || (name === "player" && value !== "me"),
      );
      const tab = page === "/player" && isAnother ? "/players" : page;
      const section = sections.find(({ pages }) => pages.includes(tab));
      document.title = `${isReplayer ? "Hand replay" : (titles[page] ?? "No such page")} · Cardspeak`;
      // A link's id is a page's path, or a section's name.
      const ids = window.dash_clientside.callback_context.outputs_list[0].map((output) => output.id);
      const current = ids.map(({ nav }) => nav === tab || nav === section?.name);
      ids.forEach((id, at) => {
        const link = document.getElementById(JSON.stringify(id)); // dcc.Link takes no aria-current
        link?.setAttribute("aria-current", current[at] && (id.nav === page ? "page" : true));
      });
      const addresses = ids.map(({ nav }) => {
        const entry = sections.find(({ name }) => name === nav);
        const to = entry?.pages[0] ?? nav;
        const kept = carried.filter(([name]) => !(entry?.aboutMe && ["player", "player_id"].includes(name)));
        return kept.length && filtered.includes(to) ? `${to}?${new URLSearchParams(kept)}` : to;
      });
      return [addresses, current.map((is) => (is ? "nav-link current" : "nav-link"))];
    },
  };
}
