// Checks the answers of the module at the given path, and that it exports no names but its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const functions = Object.entries(instance.exports).filter(([, it]) => typeof it === "function");
const answers = functions.map(([name, ask]) => [name, ask(2n ** 61n - 1n)]);
assert.deepEqual(Object.fromEntries(answers), {
  is_prime: 1,
  best_openings: 9,
  checks_a_proof: 1,
  positions: 5478,
  is_tic_tac_toe: 1,
  nimber_of_cram: 4,
  domineering_is_a_switch: 1,
  nodes_drawn: 10,
  refuses_a_time_limit: 1,
  can_be_cancelled: 1,
  plies_by_table: 7,
});
console.log(`WebAssembly: ${answers.length} answers are right`);
