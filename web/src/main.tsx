import { type JSX, render } from "preact";

import { type Address, useAddress } from "./address.js";
import { Calculator } from "./calculator/calculator.js";
import { Play } from "./play/play.js";
import { Speed } from "./speed.js";
import { Tables } from "./tables/tables.js";
import "./styles/main.css";

const VIEWS = {
  calculator: { title: "Calculator", View: Calculator },
  tables: { title: "Tables", View: Tables },
  play: { title: "Play", View: Play },
  speed: { title: "Speed", View: Speed },
};

function Page(): JSX.Element {
  const address: Address = useAddress();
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
        <View address={address} />
      </main>
    </>
  );
}

render(<Page />, document.getElementById("page") as HTMLElement);
