// Shows GAME, which the library computed:
//   squares    the number of each square, in reading order: the renaming
//   values     [outcome for the player who makes the move, moves to the end]
//   positions  [moves, winning triples], the start first
// A move is [number, index of its value, index of the next position]. Moves are ranked as in the
// lesson, the best first.

const MARKS = ["X", "O"];
const PLACES = ["top", "middle", "bottom"].flatMap((row) =>
  ["left", "centre", "right"].map((column) => `${row} ${column}`));
const played = [];

const byId = (id) => document.getElementById(id);
const position = () => GAME.positions[played.length ? played.at(-1)[2] : 0];
const moveOf = (number) => position()[0].find((move) => move[0] === number);

function play(move) {
  if (move) played.push(move);
  show();
}

function addCell(board, number, name) {
  const button = byId(board).appendChild(document.createElement("button"));
  const [corner, face, note] = ["i", "b", "small"].map((tag) =>
    button.appendChild(document.createElement(tag)));
  button.onclick = () => play(moveOf(number));
  button.onpointerenter = button.onfocus = () => pointAt(number);
  button.onpointerleave = button.onblur = () => pointAt(null);
  return { button, corner, face, note, name, number, isSquare: board === "squares" };
}

function pointAt(number) {
  for (const cell of cells) cell.button.toggleAttribute("data-pointed", cell.number === number);
}

// A move's class, its note and its words. As in the pictures, ▲ is a win for X, whoever is to move.
function worthOf(move) {
  const [outcome, plies] = GAME.values[move[1]];
  if (outcome === "draw") return ["draw", "● draw", "a draw"];
  const seat = (played.length + (outcome === "loss")) % 2;
  const words = `${MARKS[seat]} wins in ${plies} ${plies === 1 ? "move" : "moves"}`;
  return [["win", "loss"][seat], `${"▲▼"[seat]} ${MARKS[seat]} in ${plies}`, words];
}

// A button that is `disabled` would drop the keyboard's focus.
function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

function show() {
  const [moves, triples] = position();
  for (const { button, corner, face, note, name, number, isSquare } of cells) {
    const mark = MARKS[played.findIndex((move) => move[0] === number) % 2] ?? "";
    const move = moveOf(number);
    const [outcome, worth, words] = move ? worthOf(move) : ["", "", ""];
    const isWon = triples.flat().includes(number);
    corner.textContent = isSquare ? number : mark;
    face.textContent = isSquare ? mark : number;
    note.textContent = worth;
    button.className = [mark, outcome, isWon ? "won" : ""].join(" ");
    enable(button, move);
    const state = [mark ? `taken by ${mark}` : "free", words, isWon && "in a winning triple"];
    button.setAttribute("aria-label", `${name}: ${state.filter(Boolean).join(", ")}`);
  }
  const hand = (seat) => played.filter((_, ply) => ply % 2 === seat).map((move) => move[0]);
  byId("hands").textContent = MARKS.map((mark, seat) =>
    `${mark} holds ${hand(seat).join(", ") || "nothing"}`).join("\n");
  const [next, last] = [MARKS[played.length % 2], MARKS[(played.length + 1) % 2]];
  const sums = triples.map((triple) => triple.join("+")).join(" and ");
  byId("status").textContent = (played.length ? `${last} took ${played.at(-1)[0]}. ` : "")
    + (moves.length ? `${next} to move.` : sums ? `${last} wins with ${sums}.` : "A draw.");
  enable(byId("best"), moves.length);
  enable(byId("undo"), played.length);
  enable(byId("restart"), played.length);
}

const numbers = [...GAME.squares].sort((a, b) => a - b);
const cells = [
  ...numbers.map((number) => addCell("numbers", number, number)),
  ...GAME.squares.map((number, at) => addCell("squares", number, `${number}, ${PLACES[at]}`)),
];
byId("best").onclick = () => play(position()[0][0]);
byId("undo").onclick = () => { played.pop(); show(); };
byId("restart").onclick = () => { played.length = 0; show(); };
show();
