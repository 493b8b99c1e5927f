// The start of a night with no hands: who plays and what they bought in for. Earlier nights are listed under it.

import { el } from "../../shared/dom.mjs";
import { button, currencyChoices, field, panel } from "../../shared/forms/fields.mjs";
import { localTime, newId } from "../record/drafts.mjs";
import { send } from "../record/queue.mjs";
import { amountInput, enterMovesOn, select, textInput, typed } from "./sheet.mjs";

const NIGHTS_LISTED = 10;
const GROUPS_OFFERED = 4;
const FIRST_ROWS = 4;

const addressOf = (night, more) => `/ledger?${new URLSearchParams({ night: night.id, ...more })}`;

export function createStart(element) {
  const id = newId();
  const usual = amountInput("", { placeholder: "Amount", oninput: showUsual });
  const money = select(currencyChoices(""), "");
  const group = textInput("", { placeholder: "None" });
  const date = textInput(localTime().slice(0, 10), { type: "date", required: "" });
  const list = el("div.ledger-seats");
  const error = el("p.form-error", { role: "alert" });
  let rows = [];
  let rate = {};

  function showUsual() {
    for (const row of rows) row.bought.placeholder = typed(usual);
  }

  function addRow(name = "") {
    const row = { name: textInput(name, { placeholder: "Name", autocapitalize: "words" }), bought: amountInput("") };
    // There is always an empty row to type the next name in.
    row.name.addEventListener("input", () => row === rows.at(-1) && addRow());
    row.drop = button("×", () => {
      rows = rows.filter((each) => each !== row);
      if (!rows.length || typed(rows.at(-1).name)) addRow();
      drawRows();
    });
    rows.push(row);
    list.append(row.name, row.bought, row.drop);
    labelRows();
  }

  function drawRows() {
    list.replaceChildren(...rows.flatMap((row) => [row.name, row.bought, row.drop]));
    labelRows();
  }

  function labelRows() {
    for (const [index, row] of rows.entries()) {
      row.name.ariaLabel = `Player ${index + 1}: name`;
      row.bought.ariaLabel = `Player ${index + 1}: bought in`;
      row.drop.ariaLabel = `Player ${index + 1}: remove`;
    }
    showUsual();
  }

  /** Takes the group, its players and its money from an earlier night. */
  function offer(night) {
    rows = [];
    list.replaceChildren();
    for (const name of night?.players ?? Array(FIRST_ROWS - 1).fill("")) addRow(name);
    addRow();
    group.value = night?.group ?? "";
    money.replaceChildren(...select(currencyChoices(night?.currency ?? "")).children);
    money.value = night?.currency ?? "";
    rate = night?.rate ? { rate: night.rate, rate_currency: night.rate_currency } : {};
  }

  function read() {
    const seated = rows.filter((row) => typed(row.name) || typed(row.bought));
    const players = seated.map((row) => ({
      id: newId(),
      name: typed(row.name),
      buy_in: typed(row.bought) || typed(usual),
    }));
    if (players.length < 2) throw new Error("Enter at least two names.");
    const unbought = players.find((player) => !player.buy_in);
    if (unbought) throw new Error(`Enter what ${unbought.name} bought in for.`);
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
    return {
      id,
      date: date.value,
      zone,
      group: typed(group),
      currency: money.value,
      players,
      ...(money.value ? {} : rate),
    };
  }

  // The night's id stays the same, so a second try after a lost answer makes no second night.
  async function start(more) {
    try {
      window.cardspeak.go(addressOf(await send("POST", "nights", read()), more));
    } catch (refusal) {
      error.textContent = refusal.message;
    }
  }

  function submit(event) {
    event.preventDefault();
    start({ open: "count" });
  }

  function draw(nights) {
    const groups = nights.filter((night, at) => nights.findIndex((each) => each.group === night.group) === at);
    const offers = groups
      .slice(0, GROUPS_OFFERED)
      .map((night) => button(night.group || "No group", () => offer(night)));
    offer(nights[0]);
    const form = el(
      "form.stack",
      { onsubmit: submit, onkeydown: enterMovesOn, oninput: () => error.replaceChildren() },
      panel(
        "A night with no hands",
        "Enter the buy-ins, then count the chips.",
        el(
          "div.ledger-start",
          {},
          offers.length > 1 && el("div.ledger-keys", {}, offers),
          el("div.form-fields", {}, field("Each bought in for", usual), field("Amounts are in", money)),
          el("div.ledger-seats", {}, el("span.ledger-head", {}, "Player"), el("span.ledger-head", {}, "With rebuys")),
          list,
          el("div.form-fields", {}, field("Group", group), field("Date", date)),
        ),
      ),
      el(
        "div.record-dock",
        {},
        error,
        el(
          "div.ledger-keys",
          {},
          button("Count later", () => start()),
          el("button.button.primary", { type: "submit" }, "Count the chips"),
        ),
      ),
    );
    const row = (night) =>
      el(
        "a.ledger-row",
        { href: addressOf(night) },
        el(
          "span.ledger-name",
          {},
          el("b", {}, night.name),
          el("small.muted", {}, night.group || night.players.join(", ")),
        ),
      );
    const today = nights.filter((night) => night.date === date.value);
    const earlier = nights.filter((night) => !today.includes(night)).slice(0, NIGHTS_LISTED);
    const listed = (title, some) => some.length && panel(title, "", el("div", {}, some.map(row)));
    // The form has tonight's players filled in, so left open it would pass for tonight's count and make a second night.
    const another = button("Start another night", () => another.replaceWith(form));
    element.replaceChildren(
      el(
        "div.ledger.stack",
        {},
        listed("Today", today),
        today.length ? another : form,
        listed("Other nights", earlier),
      ),
    );
  }

  send("GET", "nights").then(
    ({ nights }) => draw(nights),
    (failure) => {
      draw([]);
      error.textContent = failure.message;
    },
  );
}
