// Says in the header that there are new hands, and which folders are watched. It never changes the page.

{
  const EVERY_MS = 3000;
  const WITHOUT_HANDS = ["/record", "/who-wins"]; // pages that a refresh would add nothing to
  let shown = null; // how many hands there were when the page was drawn
  let asked = 0;
  let timer = null;
  let drawnFolders = "[]";

  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children.filter(Boolean));
    return made;
  };

  const showHands = (count) => {
    const button = document.getElementById("new-hands");
    if (!button) return;
    button.hidden = !count || WITHOUT_HANDS.includes(location.pathname);
    if (button.dataset.count === String(count)) return;
    button.dataset.count = count;
    const noun = element("span", "wide", count === 1 ? " hand" : " hands");
    const words = element("span", "", `${count.toLocaleString("en")} new`, noun);
    button.replaceChildren(words, " ", element("strong", "", "Refresh"));
  };

  const stateOf = ({ problem, backlog, read, waiting }) => {
    if (problem) return `${problem} It will be tried again.`;
    if (backlog && read) return `Catching up: ${counted(read, "hand")} read so far.`;
    if (waiting) return `Waiting for the end of ${counted(waiting, "hand")}.`;
    return "Up to date. Hands are imported as they are written.";
  };

  const folderItem = (each) => {
    const files = each.examples.map(([name, why]) =>
      Object.assign(element("li", "", element("b", "", name), `: ${why.split(". ")[0].replace(/\.$/, "")}.`), { title: why }),
    );
    return element(
      "section",
      "",
      element("h2", "", each.folder),
      element("p", each.problem ? "trouble" : "", stateOf(each)),
      each.passed_over && element("p", "", `Passed over ${counted(each.passed_over, "file")}:`),
      each.passed_over && element("ul", "", ...files),
    );
  };

  const showFolders = (folders) => {
    const details = document.getElementById("watching");
    if (!details || JSON.stringify(folders) === drawnFolders) return;
    drawnFolders = JSON.stringify(folders);
    // The summary stays, since it may have the focus.
    if (!details.firstChild) details.append(element("summary", ""), element("div", "panel"));
    const trouble = folders.some(({ problem }) => problem);
    const label = trouble ? "Watching is held up" : `Watching ${counted(folders.length, "folder")}`;
    details.hidden = !folders.length;
    details.classList.toggle("held-up", trouble);
    details.firstChild.setAttribute("aria-label", label);
    details.firstChild.replaceChildren(element("span", "wide", label));
    details.lastChild.replaceChildren(...folders.map(folderItem));
  };

  const ask = async () => {
    clearTimeout(timer);
    const turn = ++asked;
    let wait = EVERY_MS;
    try {
      const answer = await fetch("/_news");
      if (answer.status === 401) return; // signed out
      const { hands, watching } = await answer.json();
      if (turn !== asked) return;
      shown = Math.min(shown ?? hands, hands);
      showHands(hands - shown);
      showFolders(watching);
    } catch {
      wait *= 5; // the server is stopped or busy
    }
    if (turn === asked && !document.hidden) timer = setTimeout(ask, wait);
  };

  document.addEventListener("visibilitychange", () => !document.hidden && asked && ask());
  document.addEventListener("click", ({ target }) => {
    if (target.closest?.("#new-hands")) location.reload();
    if (!target.closest?.("#watching")) document.getElementById("watching")?.removeAttribute("open");
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.getElementById("watching")?.removeAttribute("open");
  });

  window.dash_clientside = window.dash_clientside || {};
  window.dash_clientside.news = {
    caughtUp() {
      shown = null;
      showHands(0);
      ask();
    },
  };
}
