// The peer in the benchmark: boardgame.io in memory, with no undo, over WebSockets only.
const { ActivePlayers } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");

const SEATS = 5;
const sheet = (seat) => ({
  name: `Runner ${seat}`,
  score: 0,
  faces: [],
  traits: Array.from({ length: 10 }, (_, n) => `Trait ${n} of runner ${seat}. `.padEnd(80, "x")),
});
const each = (make) => Object.fromEntries(Array.from({ length: SEATS }, (_, n) => [n, make(n)]));

const race = {
  name: "race",
  disableUndo: true,
  setup: () => ({ sheets: each(sheet), secrets: each((n) => `Secret ${n}. `.padEnd(120, "x")) }),
  playerView: ({ G, playerID }) => ({ ...G, secrets: { [playerID]: G.secrets[playerID] } }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    run: ({ G, playerID, random }) => {
      const mine = G.sheets[playerID];
      mine.faces = random.D6(4);
      mine.score += Math.max(...mine.faces);
    },
  },
};

const transport = new SocketIO({ socketOpts: { transports: ["websocket"] } });
const { app } = Server({ games: [race], origins: [], transport });
app.listen(Number(process.argv[2]), "127.0.0.1");
