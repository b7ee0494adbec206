// The panel's edge, which a drag or the arrow keys move.

import { useState } from "preact/hooks";
import { PANEL } from "../limits.js";

export function Divider() {
  const most = Math.max(PANEL.least, innerWidth - PANEL.rest);
  const [width, setWidth] = useState(PANEL.least);
  const present = () => document.querySelector(".panel").offsetWidth;

  function resize(wanted) {
    const pixels = Math.round(Math.max(PANEL.least, Math.min(wanted, most)));
    document.documentElement.style.setProperty("--panel", `${pixels}px`);
    setWidth(pixels);
  }

  function press({ key }) {
    const steps = { ArrowLeft: 1, ArrowRight: -1 }[key];
    if (steps) resize(present() + steps * PANEL.step);
  }

  return (
    <div
      class="divider"
      role="separator"
      tabindex="0"
      aria-label="Width of the details"
      aria-orientation="vertical"
      aria-valuemin={PANEL.least}
      aria-valuemax={most}
      aria-valuenow={width}
      onFocus={() => setWidth(present())}
      onKeyDown={press}
      onPointerDown={(event) => event.target.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.target.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX)
      }
    />
  );
}
