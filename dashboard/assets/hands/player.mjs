// Plays a replay document (see replay/frames/document.py) in an element. It needs no server and no library.

import { el, setClasses } from "../shared/dom.mjs";
import { createTable } from "../shared/table/table.mjs";
import { allFaceUp, concealed } from "./conceal.mjs";
import { createControls } from "./controls.mjs";
import {
  createFaultLink,
  createFindings,
  createOdds,
  createResult,
  createSource,
  drawFinding,
  highlights,
} from "./panels.mjs";
import { createSettingsMenu, loadSettings } from "./settings.mjs";
import { createTournament } from "./tournament.mjs";

const FRAME_MILLISECONDS = 1100;

/** The first frame whose step is at least `step`, or else the last. */
function frameAt(frames, step) {
  const index = frames.findIndex((frame) => frame.step >= step);
  return index < 0 ? frames.length - 1 : index;
}

function showUnplayable(element, replay, aside) {
  const source = createSource(replay, () => {});
  const isFile = replay.findings.some(({ code }) => code === "no-hands" || code === "unreadable-file");
  const why = el(
    "section.cs-panel.cs-unplayable",
    {},
    el("h2", {}, isFile ? "This file could not be read" : "This hand cannot be replayed"),
    el("div.cs-scroll", {}, replay.findings.map(drawFinding)),
  );
  element.replaceChildren(el("div.cs-replayer", {}, el("div.cs-stacked", {}, why, source.node, aside)));
  source.show(0);
  return { step: () => 0, goToStep() {}, setEquities() {}, destroy: () => element.replaceChildren() };
}

/** The replay in the unit, and with the cards, that the viewer has chosen. */
function asChosen(replay, blinds, settings) {
  const worded =
    settings.blinds && blinds
      ? {
          ...replay,
          frames: replay.frames.map((frame, at) => ({ ...frame, ...blinds.frames[at] })),
          result: blinds.result ?? replay.result,
        }
      : replay;
  return settings.hideCards ? { ...worded, frames: concealed(worded) } : worded;
}

/**
 * Opens at `step` or else on the deal, and calls `onStep(step)` whenever the user moves. `blinds` holds the amounts in big
 * blinds, and `aside` is one more panel. Returns {step, goToStep, setEquities, destroy}.
 */
export function createPlayer(element, replay, { step = null, onStep = () => {}, blinds = null, aside = null } = {}) {
  if (!replay.frames.length) return showUnplayable(element, replay, aside);

  const settings = loadSettings();
  let chosen = asChosen(replay, blinds, settings);
  const { frames, result } = replay;
  const last = frames.length - 1;
  let index = frameAt(frames, step ?? replay.deal_step);
  let share = 0;
  let timer = null;
  let equities = [];

  function draw() {
    const frame = chosen.frames[index];
    const paid = result !== null && index === last;
    table.show(frame, paid && result.shares.length ? highlights(result, result.shares[share]) : null);
    const equity = settings.odds && (!settings.hideCards || allFaceUp(frame)) ? equities[index] : null;
    table.showEquity(equity);
    odds.show(settings.odds, frame, equity, replay.tournament?.icm?.needed[index]);
    tournament?.show(frame);
    setClasses(root, { "has-four-colours": settings.fourColours });
    caption.textContent = frame.caption;
    setClasses(caption, { "is-fault": frame.kind === "fault", "is-unfinished": frame.kind === "unfinished" });
    root.dataset.step = frame.step;
    controls.show(index, timer !== null, frame.caption);
    outcome?.show(paid, share);
    findings.show(index);
    source.show(index, settings.hideCards && index < last);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
  }

  function seek(wanted) {
    index = Math.max(0, Math.min(last, wanted));
    if (index === last) pause();
    draw();
    onStep(frames[index].step);
  }

  function goTo(wanted) {
    pause();
    seek(wanted);
  }

  function play() {
    pause();
    timer = setInterval(() => (root.isConnected ? seek(index + 1) : destroy()), FRAME_MILLISECONDS / settings.speed);
  }

  function applySettings() {
    chosen = asChosen(replay, blinds, settings);
    const stale = outcome;
    outcome = result && createResult(chosen, pick);
    stale?.node.replaceWith(outcome.node);
    if (timer !== null) play();
    draw();
  }

  function toggle() {
    if (timer !== null) return goTo(index);
    play();
    seek(index === last ? 0 : index + 1);
  }

  function pick(picked) {
    share = picked;
    draw();
  }

  function setEquities(byFrame) {
    equities = byFrame;
    draw();
  }

  function onKey(event) {
    if (root.isConnected) controls.onKey(event);
    else destroy();
  }

  function destroy() {
    pause();
    document.removeEventListener("keydown", onKey);
    table.destroy();
    root.remove();
  }

  const menu = createSettingsMenu(settings, blinds !== null, applySettings);
  const controls = createControls(frames, { goTo, toggle, move: (by) => goTo(index + by) }, menu);
  const findings = createFindings(frames, goTo);
  const fault = createFaultLink(frames, goTo);
  const source = createSource(replay, goTo);
  let outcome = result && createResult(chosen, pick);
  const odds = createOdds(replay.seats);
  const tournament = replay.tournament && createTournament(replay);
  const room = el("div.cs-room");
  const caption = el("p.cs-caption", { role: "status" });
  const root = el(
    "div.cs-replayer",
    {},
    el(
      "div.cs-columns",
      {},
      el("div.cs-main", {}, fault, room, caption, odds.node, controls.node, controls.streets),
      el("div.cs-side", {}, findings.node, outcome?.node, tournament?.node, source.node, aside),
    ),
  );
  element.replaceChildren(root);
  const table = createTable(room, replay);
  document.addEventListener("keydown", onKey);
  draw();
  return { step: () => frames[index].step, goToStep: (wanted) => goTo(frameAt(frames, wanted)), setEquities, destroy };
}
