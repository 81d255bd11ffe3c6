import "./main.css";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Doorway } from "./lobby/Doorway";
import { Join, MoveSeat } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { PAGES } from "./pages";
import { route } from "./route";
import { TablePage } from "./table/TablePage";
import { Notices } from "./ui/Notices";
import { followKeyboard } from "./ui/viewport";

function Page({ name, table }: { name: string; table: string }) {
  if (name === "table" || name === "tv") return <TablePage id={table} tv={name === "tv"} />;
  if (name === "join") return <Join table={table} />;
  if (name === "seat") return <MoveSeat table={table} />;
  const View = PAGES[name]?.View ?? Lobby;
  return <View />;
}

function Fault() {
  return (
    <Doorway title="This page has failed">
      <p>The table is saved, and so is what you were writing.</p>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Reload
      </button>
    </Doorway>
  );
}

function App() {
  const { parts, visit } = route.value;
  const [name = "", table = ""] = parts;
  const [fault] = useErrorBoundary(reportError);
  if (fault) return <Fault />;
  return (
    <>
      <Page key={`${name} ${table} ${visit}`} name={name} table={table} />
      <Notices />
    </>
  );
}

followKeyboard();
render(<App />, document.getElementById("app") as HTMLElement);
