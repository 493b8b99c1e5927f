// The form for the game, the stakes and the players. It writes into what forms.mjs made.

import { el } from "../../shared/dom.mjs";
import { button, choice, currencyChoices, field, panel } from "../../shared/forms/fields.mjs";
import { createGameForm } from "../../shared/forms/game-form.mjs";
import { newSeat, rememberGame } from "./forms.mjs";
import { gameOf, sameGame, usualStakes } from "./games.mjs";

const HINTS = {
  night: "Clockwise. Once all are named, one buy-in fills in the rest.",
  next: "Clockwise. Put a rebuy under Buy-in.",
};

const isSeated = (seat) => !seat.away || seat.away === "out";

/** `stackOf(id)` gives a player's stack as text. `onChange` follows every keystroke. */
export function createSetup(form, { stackOf, onChange }) {
  function input(owner, key, attributes = {}) {
    const made = el("input.form-input", { autocomplete: "off", ...attributes });
    made.value = attributes.inputmode && owner[key] === "0" ? "" : (owner[key] ?? "");
    made.addEventListener("input", () => {
      owner[key] = made.value;
      onChange();
    });
    return made;
  }
  const amount = (owner, key, attributes) => input(owner, key, { inputmode: "decimal", ...attributes });

  const [hasStacks, correcting] = [form.kind !== "night", form.kind === "correction"];
  const gameBox = el("div");
  const stakes = el("div.form-fields.record-stakes", { oninput: carryStakes });
  const rows = el(hasStacks && !correcting ? "ol.record-players.has-stacks" : "ol.record-players");
  const joining = el("div.record-row");
  const gameForm = createGameForm(gameBox, { value: form.game, withLimit: true, onChange: chooseGame });

  function carryStakes() {
    gameForm.set(form.game);
  }

  function chooseGame(chosen, cause) {
    // The money is the night's, whatever a preset was saved with.
    const { currency: _, ...sizes } = chosen.stakes;
    rememberGame(form);
    const known = form.games.find((each) => sameGame(each, chosen));
    if (cause === "game" && known) form.game = gameOf(known);
    else if (cause === "game" || !Object.values(sizes).some(Boolean))
      form.game = { ...chosen, stakes: { ...(known?.stakes ?? usualStakes(chosen.game, form.game.stakes)) } };
    else form.game = { ...chosen, stakes: sizes };
    carryStakes();
    drawStakes();
    onChange();
  }

  function drawStakes() {
    const size = (name, key, placeholder = "None") => field(name, amount(form.game.stakes, key, { placeholder }));
    const money = choice(currencyChoices(form.currency), form.currency, (code) => {
      form.currency = code;
      onChange();
    });
    const fixed = form.game.limit === "fixed-limit";
    const fields = [
      size("Ante", "ante"),
      size("Small blind", "small_blind"),
      size("Big blind", "big_blind"),
      size(fixed ? "Small bet" : "Smallest bet", "min_bet", "Usual"),
      fixed && size("Big bet", "big_bet", "Double"),
      size("Straddle", "straddle"),
      !correcting && field("Money", money),
    ];
    stakes.replaceChildren(...fields.filter(Boolean));
  }

  const rowOf = (seat) => rows.querySelector(`[data-index="${form.seats.indexOf(seat)}"]`);

  /** Makes the change, draws the seats again, and puts the focus on the control `selector` of that seat. */
  function reseat(seat, change, selector = "select") {
    change();
    drawPlayers();
    onChange();
    rowOf(seat)?.querySelector(selector).focus();
  }

  function moveUp(seat) {
    const seated = form.seats.filter(isSeated);
    const other = seated.at(seated.indexOf(seat) - 1);
    form.seats = form.seats.map((each) => (each === seat ? other : each === other ? seat : each));
    form.reordered = true;
  }

  function seatMenu(seat, who) {
    const remove = () => form.seats.splice(form.seats.indexOf(seat), 1);
    const acts = [
      [seat.away ? "Out" : "In", () => {}],
      [seat.away ? "Deal back in" : "Sit out", () => (seat.away = seat.away ? "" : "out")],
      ["Move up a seat", () => moveUp(seat)],
      !correcting && seat.was && ["Take chips off", () => (seat.taking = true), ".record-taken input"],
      !correcting && (seat.was ? ["Leave, and cash out", () => (seat.away = "left")] : ["Remove", remove]),
    ].filter(Boolean);
    const menu = choice(
      acts.map(([text], index) => [index, text]),
      0,
      (index) => reseat(seat, ...acts[index].slice(1)),
    );
    menu.setAttribute("aria-label", `${who}: sit out, move or leave`);
    return menu;
  }

  /** At the start most buy in alike, so the first amount typed goes to everyone who is named and in. */
  function carryBuyIn(from) {
    const others = form.seats.filter((seat) => seat !== from && seat.name.trim() && !seat.away);
    if (others.some((seat) => seat.bought)) return;
    for (const seat of others) {
      const field = rowOf(seat).querySelector("[inputmode]");
      seat.bought = field.value = from.bought;
    }
    onChange();
  }

  function drawPlayer(seat, index) {
    const who = `Player ${index + 1}`;
    const dealer = el("input", { type: "radio", name: "dealer", "aria-label": `${who} deals` });
    dealer.checked = seat.id === form.dealer;
    dealer.addEventListener("change", () => {
      form.dealer = seat.id;
      onChange();
    });
    const name = input(seat, "name", {
      "aria-label": `${who}: name`,
      placeholder: "Name",
      maxlength: 80,
      autocapitalize: "words",
      readonly: correcting ? "" : null,
    });
    const bought = amount(seat, "bought", { "aria-label": `${who}: buy-in`, placeholder: hasStacks ? "+" : "0" });
    if (!hasStacks) {
      bought.addEventListener("change", () => carryBuyIn(seat));
      bought.addEventListener("focus", () => bought.select());
    }
    return el(
      seat.away ? "li.is-away" : "li",
      { "data-index": index },
      el("label.record-dealer", {}, dealer, el("span", { "aria-hidden": "true" }, "D")),
      name,
      hasStacks && el("output.record-stack", { "aria-label": `${who}: stack` }),
      !correcting && bought,
      seatMenu(seat, who),
      (seat.taking || seat.taken) &&
        el(
          "label.record-taken",
          {},
          "Takes off the table",
          amount(seat, "taken", { "aria-label": `${who}: takes off` }),
        ),
    );
  }

  function add() {
    const seat = newSeat("", hasStacks ? "" : form.seats.at(-1)?.bought);
    reseat(seat, () => form.seats.push(seat), ".form-input");
  }

  function comeBack(seat) {
    const leaving = seat.was?.away !== "left";
    const text = leaving ? `${seat.name} leaves with ${stackOf(seat.id)}. Undo` : `${seat.name} is back`;
    return button(text, () => reseat(seat, () => (seat.away = ""), "[inputmode], select"));
  }

  function showStacks() {
    for (const seat of form.seats) rowOf(seat)?.querySelector("output")?.replaceChildren(stackOf(seat.id));
  }

  function drawPlayers() {
    const heads = ["Dealer", "Name", hasStacks && "Stack", !correcting && "Buy-in", "Seat"].filter(Boolean);
    rows.replaceChildren(
      el(
        "li.record-heads",
        { "aria-hidden": "true" },
        heads.map((head) => el("span", {}, head)),
      ),
      ...form.seats.flatMap((seat, index) => (isSeated(seat) ? [drawPlayer(seat, index)] : [])),
    );
    const gone = form.seats.filter((seat) => seat.away === "left");
    joining.replaceChildren(...(correcting ? [] : [button("Add a player", add), ...gone.map(comeBack)]));
    showStacks();
  }

  function askWhen() {
    const box = el("input", { type: "checkbox" });
    box.checked = Boolean(form.now);
    box.addEventListener("change", () => {
      form.now = box.checked;
      onChange();
    });
    return el("label.record-when", {}, box, "These buy-ins and seats came before this hand");
  }

  drawStakes();
  drawPlayers();
  const players = panel("Players", HINTS[form.kind], rows, joining, form.kind === "hand" && askWhen());
  const game = panel("Game", "", gameBox, stakes);
  const timed = form.kind === "hand" || correcting;
  const night = panel(
    "Night",
    "",
    el(
      "div.form-fields",
      {},
      !correcting && field("Group", input(form, "group", { maxlength: 80, placeholder: "None" })),
      !correcting && field("Name of the night", input(form, "name", { maxlength: 80, placeholder: "Today's date" })),
      timed && field("Played at", input(form, "time", { type: "datetime-local", step: 1 }), true),
    ),
  );
  return { node: el("div.stack", {}, hasStacks ? [players, game] : [game, players], night), showStacks };
}
