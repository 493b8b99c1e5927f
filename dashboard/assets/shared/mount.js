// Joins the pages that draw themselves, and keep their own state in the address, to their Dash pages.

window.dash_clientside ??= {};

/**
 * Gives the function that draws the page at `/name`, in the element of that id. `load` imports its module,
 * whose `createPage(element, search, onChange)` reports each new query string.
 */
function selfDrawn(name, load) {
  let drawnSearch = null;

  const mount = async () => {
    const { createPage } = await load();
    const element = document.getElementById(name);
    if (!element || location.pathname !== `/${name}`) return;
    drawnSearch = location.search;
    createPage(element, location.search, (search) => {
      if (!element.isConnected || location.pathname !== `/${name}`) return;
      history.replaceState(history.state, "", location.pathname + search);
      drawnSearch = location.search;
    });
  };

  // Dash does not see replaceState, so it would not redraw on a move to the address that it last saw.
  for (const type of ["popstate", "_dashprivate_pushstate"])
    window.addEventListener(type, () => drawnSearch !== null && location.search !== drawnSearch && mount());

  return () => mount().then(() => window.dash_clientside.no_update);
}

window.dash_clientside["who-wins"] = { mount: selfDrawn("who-wins", () => import("../home_game/who_wins/page.mjs")) };
window.dash_clientside.equity = { mount: selfDrawn("equity", () => import("../study/equity.mjs")) };
window.dash_clientside.icm = { mount: selfDrawn("icm", () => import("../home_game/deal.mjs")) };
