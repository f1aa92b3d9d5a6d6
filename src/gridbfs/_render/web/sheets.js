// The printed pages: every level, and then the answers.

import { Board } from "./board.js";
import { byId, element } from "./dom.js";
import { parOf, sentence, signFor } from "./words.js";

const WIDE = 16; // columns; a board with more gets a line to itself

export function fillSheets(levels) {
  const hasOneAim = levels.every((level) => level.aim === levels[0].aim);
  byId("paper-aim").textContent = hasOneAim ? sentence(levels[0].aim) : "";
  levels.forEach((level, index) => {
    const notes = [parOf(level), level.start.status, hasOneAim ? "" : level.aim];
    const sheet = element(
      "li",
      { className: level.cols > WIDE ? "wide" : "" },
      element("h2", {}, `Level ${index + 1} `, element("small", {}, joined(notes))),
      new Board(level).svg,
    );
    const signs = level.answer?.map((move) => element("span", {}, signFor(level.moves[move])));
    byId("sheets").append(sheet);
    byId("answers").append(element("li", {}, ...(signs ?? ["no solution"])));
  });
}

function joined(notes) {
  return notes.filter(Boolean).join(" · ");
}
