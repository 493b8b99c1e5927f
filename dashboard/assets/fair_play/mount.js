// Follows the server's work on a report on fair play, and then shows it. The server writes and escapes the HTML.

window.dash_clientside ??= {};
{
  const PAUSE_MS = 300;
  let carried = ""; // hiding or showing names keeps the same report, though hands have come in since

  const connect = (element, ticket) => {
    element.onchange = ({ target }) => {
      carried = ticket;
      window.cardspeak.go(target.dataset.address);
    };
    element.onclick = (event) => {
      const link = event.target.closest("a:not([download])");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      window.cardspeak.go(link.getAttribute("href"));
      scrollTo(0, 0);
    };
  };

  const follow = async (opened) => {
    const { request } = await import("../shared/request.mjs");
    const [waiting, element] = ["fair-waiting", "fair-play"].map((id) => document.getElementById(id));
    if (!element) return;
    const [heading, bar, doing] = waiting.children;
    const query = new URLSearchParams(opened);
    query.set("ticket", carried);
    carried = "";
    try {
      while (element.isConnected) {
        const run = await request(`/api/fair-play?${query}`);
        if (run.html) {
          element.innerHTML = run.html;
          waiting.hidden = true;
          connect(element, run.ticket);
          return;
        }
        query.set("ticket", run.ticket);
        bar.value = run.share;
        doing.textContent = run.doing;
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    } catch (error) {
      heading.textContent = "The tests could not be run";
      bar.hidden = true;
      doing.textContent = `${error.message} Reload the page to try again.`;
    }
  };

  window.dash_clientside["fair-play"] = {
    mount: (opened) => {
      follow(opened); // not awaited, or Dash would hold the page as loading
      return window.dash_clientside.no_update;
    },
  };
}
