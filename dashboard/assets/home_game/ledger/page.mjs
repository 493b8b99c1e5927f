// A night's ledger: who pays whom, each player's figures, and every entry to change. All figures are the server's.

import { el } from "../../shared/dom.mjs";
import { button, link, panel } from "../../shared/forms/fields.mjs";
import { send } from "../record/queue.mjs";
import { hasUnsavedHand, openCount } from "./count.mjs";
import { correctionAddress, openBuyIn, openCashOut, openDetails, openGap, openHand, openPlayer } from "./forms.mjs";
import { openResult } from "./result.mjs";
import { createSession } from "./session.mjs";

const FORMS = {
  "buy-in": openBuyIn,
  "cash-out": openCashOut,
  hand: openHand,
  result: openResult,
  count: openCount,
  gap: openGap,
};

function dateText(date) {
  return new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "full" }).replace(",", "");
}

/** `opened.night` is the night's id or number. With `opened.count`, the page opens on the count. */
export function createLedger(element, opened) {
  const message = el("p.ledger-message", { role: "alert" });
  const closing = new AbortController();
  let [session, drawn] = [];

  const open = (form, subject) => form(session.night, session.change, subject);
  const complain = (error) => (message.textContent = error.message);

  function count() {
    const last = session.night.entries.at(-1);
    open(openCount, last?.kind === "count" ? last : undefined);
  }

  function heading(night) {
    const date = dateText(night.date);
    const rate = night.rate && `a chip is ${night.rate} ${night.rate_currency}`;
    const details = [night.group, !night.name.includes(date) && date, rate].filter(Boolean).join(" · ");
    return el(
      "div.ledger-heading",
      {},
      el("div", {}, el("h2", {}, night.name), el("span.muted", {}, details)),
      button("Details", () => open(openDetails)),
    );
  }

  function problems(night) {
    const row = ({ entry: id, number, message }) => {
      const entry = night.entries.find((each) => each.id === id);
      const mend =
        entry.kind === "hand"
          ? link("Mend", correctionAddress(night, id))
          : button("Open", () => open(FORMS[entry.kind], entry));
      return el("li", {}, el("span", {}, number && el("b", {}, `Hand ${number}. `), message), mend);
    };
    return el("section.ledger-problems", {}, el("h2", {}, "Not settled yet"), el("ul", {}, night.problems.map(row)));
  }

  function payments(night) {
    const row = ({ payer, payee, amount, text, paid }) => {
      const mark = el("input", { type: "checkbox", checked: paid ? "" : null, "aria-label": `${text}: paid` });
      mark.addEventListener("change", () =>
        session.change({ do: "paid", payer, payee, amount, paid: mark.checked }).catch((error) => {
          mark.checked = paid;
          complain(error);
        }),
      );
      return el("li", {}, el("label", {}, el("strong", {}, text), el("span.muted", {}, "Paid"), mark));
    };
    return panel(
      "Who pays whom",
      !night.settled ? "Without what is not settled yet." : night.payments.length ? "" : "Nobody owes anything.",
      el("ul.ledger-payments", {}, night.payments.map(row)),
      el("div.ledger-keys", {}, link("See and share the night", `/nights?night=${night.number}`)),
    );
  }

  function players(night) {
    const row = (player) => {
      const tone = ["down", "even", "up"][Math.sign(Number(player.net)) + 1];
      const holds = player.away === "left" ? "left" : `has ${player.stack_text}`;
      const figures = [
        `In for ${player.bought_in_text}`,
        Number(player.cashed_out) && `took ${player.cashed_out_text}`,
        holds,
      ];
      const shared = Number(player.adjustment) && `count ${player.adjustment_text}`;
      return el(
        "button.ledger-row",
        { type: "button", onclick: () => open(openPlayer, player) },
        el(
          "span.ledger-name",
          {},
          el("b", {}, player.name),
          el("small.muted", {}, [...figures, shared].filter(Boolean).join(" · ")),
        ),
        el(`span.ledger-net.night-net.${tone}`, {}, player.net_text, night.rate && el("small", {}, player.money_text)),
      );
    };
    return panel("Players", "", el("div.ledger-players", {}, night.players.map(row)));
  }

  function entries(night) {
    const row = (entry) =>
      el(
        "button.ledger-row",
        { type: "button", onclick: () => open(FORMS[entry.kind], entry) },
        el("span.ledger-name", {}, entry.text, entry.problem && el("small.form-error", {}, entry.problem)),
      );
    const rows = night.entries.map(row).reverse();
    return panel("Entries", "The latest first. Tap one to change or delete it.", el("div.ledger-entries", {}, rows));
  }

  async function remove() {
    const { name, entries } = session.night;
    const hands = entries.filter((entry) => entry.kind === "hand").length;
    if (
      !confirm(`Delete ${name}, with its whole ledger${hands ? " and its recorded hands" : ""}? This cannot be undone.`)
    )
      return;
    await session.remove().then(() => window.cardspeak.go("/ledger"), complain);
  }

  function draw() {
    const { night } = session;
    const [unsent, text] = [session.unsent(), session.message()];
    message.textContent = text && unsent ? `${text} Waiting: ${unsent}.` : text;
    element.setAttribute("aria-busy", unsent > 0);
    if (night === drawn) return;
    // A new count or a new problem is answered at the top of the page.
    const news = (each) =>
      JSON.stringify([each.problems, each.entries.findLast(({ kind }) => kind === "count")?.amounts]);
    if (drawn && news(drawn) !== news(night)) scrollTo(0, 0);
    drawn = night;
    const hasResult = night.payments.length || night.entries.some((entry) => entry.number || entry.kind === "count");
    const keys = el(
      "div.ledger-keys",
      {},
      button("Buy-in", () => open(openBuyIn)),
      button("Cash-out", () => open(openCashOut)),
      button("Result", () => open(openResult)),
      button("Count", count, ".primary"),
    );
    const last = el(
      "div.ledger-keys",
      {},
      link("Record hands", `/record?${new URLSearchParams({ night: night.id })}`),
      button("Delete the night", remove, ".is-danger"),
    );
    const parts = [
      heading(night),
      hasUnsavedHand(night) &&
        el("p.record-notice", {}, "The hand on the table is not saved, so it is not counted here."),
      night.problems.length && problems(night),
      hasResult && payments(night),
      players(night),
      entries(night),
      last,
      el("div.record-dock", {}, message, keys),
    ];
    element.replaceChildren(el("div.ledger.stack", {}, parts));
  }

  // An open form keeps the night that it was filled in from, so that the server can tell if it is out of date.
  function refresh() {
    if (!element.isConnected) closing.abort();
    else if (!document.hidden && !document.querySelector("dialog[open]")) session.refresh().catch(complain);
  }

  function begin(night) {
    if (closing.signal.aborted || !element.isConnected) return;
    session = createSession(night, draw);
    draw();
    for (const type of ["focus", "visibilitychange"]) addEventListener(type, refresh, { signal: closing.signal });
    if (!opened.count) return;
    history.replaceState(history.state, "", `/ledger?${new URLSearchParams({ night: opened.night })}`);
    count();
  }

  function fail(error) {
    const title = el("h2", {}, "The ledger cannot be opened");
    element.replaceChildren(
      el("div.panel.empty", {}, title, el("p", {}, error.message), link("See the nights", "/nights")),
    );
  }

  send("GET", `nights/${encodeURIComponent(opened.night)}`).then(begin, fail);
  return {
    close() {
      closing.abort();
      session?.close();
    },
  };
}
