import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { addressOf } from "./address.js";
import { Calculator } from "./calculator/calculator.js";
import { Play } from "./play/play.js";
import { Speed } from "./speed.js";
import { Tables } from "./tables/tables.js";
import { currentWork, follow, open } from "./work.js";
import "./styles/main.css";

const VIEWS = {
  calculator: { title: "Calculator", View: Calculator },
  tables: { title: "Tables", View: Tables },
  play: { title: "Play", View: Play },
  speed: { title: "Speed", View: Speed },
};

function Page(): JSX.Element {
  const [{ id, query, isLinked, isSaved }, setWork] = useState(currentWork);
  useLayoutEffect(() => follow(() => setWork(currentWork())), []);
  const address = addressOf(query);
  const current = address.choice("view", VIEWS);
  const { View } = VIEWS[current];
  return (
    <>
      <nav aria-label="Sections">
        {Object.entries(VIEWS).map(([view, { title }]) => (
          <a href={address.link({ view })} aria-current={view === current ? "page" : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <main>
        <View key={id} address={address} />
        <p class="notice" role="status">
          {!isLinked &&
            (isSaved
              ? "This work is too long for a link. It stays in this tab, also after a reload."
              : "This work is too long for the browser to store. A reload would lose the latest of it.")}
        </p>
      </main>
    </>
  );
}

open();
render(<Page />, document.getElementById("page") as HTMLElement);
