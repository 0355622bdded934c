// @ts-check
// Bring a page to life.

import { wireDownloads } from "./download.js";
import { wireForms } from "./forms.js";
import { drawLabs } from "./labs.js";
import { wireLoading } from "./loading.js";
import { all } from "./page.js";
import { showHowFar } from "./progress.js";
import { wireReview } from "./review.js";
import { search } from "./search.js";

/** Whatever is too wide for the screen says that it scrolls, and takes the arrow keys. */
function markWhatScrolls() {
  const boxes = all(".math.display, .wide, .neq-matrices, .neq-drawn");
  const areWide = boxes.map((box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 2);
  for (const [k, box] of boxes.entries()) {
    if (areWide[k]) box.tabIndex = 0;
    box.toggleAttribute("data-scrolls", areWide[k]);
  }
}

/** A wide formula shrinks a little before it scrolls. */
function letFormulasShrink() {
  for (const formula of all(".math > mjx-container > svg")) {
    formula.style.setProperty("--natural", formula.getAttribute("width"));
  }
  markWhatScrolls();
}

Reflect.set(window, "MathJax", {
  tex: { inlineMath: { "[+]": [["$", "$"]] } },
  svg: { fontCache: "global" },
  options: { enableMenu: false }, // The menu fetches more scripts.
  startup: {
    elements: ["article"],
    pageReady: () =>
      Reflect.get(window, "MathJax").startup.defaultPageReady().then(letFormulasShrink),
  },
});

// @ts-expect-error The build pastes the labs above this file.
drawLabs(normaleqLabs);
wireForms();
showHowFar();
wireDownloads();
wireLoading();
wireReview();
search();
markWhatScrolls();
addEventListener("resize", markWhatScrolls);
addEventListener("normaleq:drawn", markWhatScrolls);
addEventListener("toggle", markWhatScrolls, true);
