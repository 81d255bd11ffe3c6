import "./app.css";
import { MoveSeat } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { PAGES } from "./pages";
import { TablePage } from "./screen/TablePage";
import { Notices } from "./ui/Notices";

interface Props {
  name: string;
  table: string;
}

function Page({ name, table }: Props) {
  if (name === "table" || name === "tv") return <TablePage id={table} tv={name === "tv"} />;
  if (name === "seat") return <MoveSeat table={table} />;
  const View = PAGES[name]?.View ?? Lobby;
  return <View />;
}

/** Every page but the invite's. */
export function App(props: Props) {
  return (
    <>
      <Page {...props} />
      <Notices />
    </>
  );
}
