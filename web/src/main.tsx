/** The start of every page. It holds the invite's form, and fetches all the rest as one script. */

import "./main.css";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { CardPage } from "./lobby/CardPage";
import { Join } from "./lobby/Join";
import { route } from "./route";
import { lazy } from "./ui/lazy";
import { followKeyboard } from "./ui/viewport";
import { openEarly } from "./wire/earlySocket";
import { tablePath } from "./wire/http";

const App = lazy(async () => (await import("./App")).App);

function Fault() {
  return (
    <CardPage title="This page has failed">
      <p>The table is saved, and so is what you were writing.</p>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Reload
      </button>
    </CardPage>
  );
}

function Page() {
  const { parts, visit } = route.value;
  const [name = "", table = ""] = parts;
  const key = `${name} ${table} ${visit}`;
  const [fault] = useErrorBoundary((error) => reportError(error));
  if (fault) return <Fault />;
  return name === "join" ? (
    <Join key={key} table={table} />
  ) : (
    <App key={key} name={name} table={table} />
  );
}

const [name = "", table = ""] = route.value.parts;
if (["join", "table", "tv"].includes(name)) openEarly(tablePath(table, "live"));
followKeyboard();
render(<Page />, document.getElementById("app") as HTMLElement);
App.fetchCode();
