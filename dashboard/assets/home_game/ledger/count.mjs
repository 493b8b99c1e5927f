// The count of everyone's chips. The server works out the difference, and each player's share, as they are typed.

import { el } from "../../shared/dom.mjs";
import { field } from "../../shared/forms/fields.mjs";
import { newId } from "../record/drafts.mjs";
import { send as ask } from "../record/queue.mjs";
import { amountInput, deletion, openSheet, playerChoices, select, typed } from "./sheet.mjs";

const PAUSE_MILLISECONDS = 150;
const WAYS = [
  ["chips", "In proportion to the chips"],
  ["equal", "Equally"],
  ["winners", "Among the winners"],
  ["player", "One player takes it"],
];

export const hasUnsavedHand = ({ live }) => Boolean(live?.draft.actions.length) && !live.saved;

/** Opens the form for a new count, or for `entry`. */
export function openCount(night, send, entry) {
  const id = entry?.id ?? newId();
  // Where hands were kept, a blank field trusts them. Where none were, it is a player with no chips.
  const played = night.entries.some((each) => each.number);
  const rows = night.players
    .filter((player) => player.away !== "left" || entry?.amounts[player.id])
    .map((player, index) => ({
      id: player.id,
      name: player.name,
      share: el("small.muted"),
      input: amountInput(entry?.amounts[player.id], {
        "aria-label": `${player.name}'s chips`,
        placeholder: !played ? "0" : entry ? "As played" : player.stack,
        autofocus: index || entry ? null : "",
      }),
    }));
  const way = select(WAYS, entry?.share ?? (rows.length ? "chips" : "equal"));
  const bearer = select(playerChoices(night.players), entry?.player);
  const who = field("Who", bearer);
  const sharing = el("div.ledger-sharing", { hidden: "" }, field("Share the difference", way), who);
  const difference = el("p.ledger-difference", { role: "status" });

  const isBlank = () => rows.length > 0 && !rows.some((row) => typed(row.input));

  function read() {
    const counts = rows.map((row) => [row.id, typed(row.input) || (played ? "" : "0")]);
    // Once all have cashed out there is nothing to count, but there may be a difference to share.
    const none = night.players.map((player) => [player.id, "0"]);
    const amounts = Object.fromEntries(rows.length ? counts.filter(([, chips]) => chips) : none);
    if (isBlank()) throw new Error("Enter the chips that each player has.");
    const player = way.value === "player" ? bearer.value : "";
    return { do: "put", entry: { id, kind: "count", amounts, share: way.value, player } };
  }

  function show(text, tone, shares = {}) {
    difference.textContent = text;
    difference.dataset.tone = tone;
    for (const row of rows) row.share.textContent = shares[row.id] ? `${shares[row.id]} of the difference` : "";
  }

  let [timer, latest] = [];
  async function preview() {
    const mine = newId();
    latest = mine;
    if (isBlank()) return show(`The chips should come to ${night.on_table_text}.`, "");
    try {
      const change = { ...read(), id: mine };
      const tried = await ask("POST", `nights/${encodeURIComponent(night.id)}/changes?dry=1`, change);
      if (latest !== mine) return;
      const count = tried.entries.find((each) => each.id === id);
      const off = Number(count.difference) !== 0;
      sharing.hidden = !off;
      show(
        off
          ? `The count is ${count.difference_text} ${Number(count.difference) > 0 ? "over" : "short"}.`
          : "The chips add up.",
        off ? "warning" : "good",
        count.shares_text,
      );
    } catch (error) {
      if (latest !== mine) return;
      sharing.hidden = false;
      show(error.message, "warning");
    }
  }

  const dialog = openSheet({
    title: "Count the chips",
    body: [
      !rows.length && el("p", {}, "Everyone has cashed out, so their cash-outs are the count."),
      !entry &&
        hasUnsavedHand(night) &&
        el("p.record-notice", {}, "A hand is on the table. Finish and save it before you count."),
      el(
        "div.ledger-grid",
        {},
        rows.flatMap((row) => [el("span.ledger-name", {}, row.name, row.share), row.input]),
      ),
      sharing,
    ],
    note: difference,
    read,
    send,
    remove: deletion(entry),
  });
  function follow() {
    who.hidden = way.value !== "player";
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE_MILLISECONDS);
  }
  dialog.addEventListener("input", follow);
  dialog.addEventListener("close", () => clearTimeout(timer));
  follow();
}
